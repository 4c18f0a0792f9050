"""Missing-key candidates: names that gave no object, beside the objects that have or had them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators import router
from generators.contract.results import ABSENT
from generators.contract.target import Target
from generators.routing import platform_rules
from socialgraph.intake.listing import BARE
from socialgraph.models.candidate import MISSING_KEY, Name
from socialgraph.models.objects import MODEL_OF
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.review.keys import name_id
from socialgraph.review.titles import SAMPLE

ABSENT_HANDLE, BARE_NAME = "absent_handle", "bare_name"
# A bare @name is no URL, so its status is `invalid`.
KEYLESS = (*ABSENT, "invalid")


def name_row(target: str) -> Doc | None:
    """None for a target that goes by an id."""
    source_type, _, key = target.partition(":")
    platform = next((p for p, rules in platform_rules().items() if source_type in rules.handles), None)
    if platform:
        name = router.handle_of(Target(platform, source_type, key))
    else:
        name = key if target.startswith(BARE) else None
    return {"_id": name_id(target), "target": target, "name": name, "platform": platform} if name else None


def compare(targets: Iterable[str]) -> tuple[list[Doc], list[Doc]]:
    """The rows of these targets, and those of them that are not stored yet."""
    right = list(filter(None, map(name_row, targets)))
    kept = set(rows(Name).distinct("_id", {"_id": {"$in": [row["_id"] for row in right]}})) if right else ()
    return right, [row for row in right if row["_id"] not in kept]


def all_keyless() -> Iterator[str]:
    """Every target that some listed URL got no object from."""
    keyless = {"social_urls.status": {"$in": KEYLESS}}
    pipeline: list[Doc] = [
        {"$match": keyless},
        {"$unwind": "$social_urls"},
        {"$match": keyless},
        {"$group": {"_id": "$social_urls.target"}},
    ]
    return (row["_id"] for row in rows(Token).aggregate(pipeline) if row["_id"])


def listed_by(target: str) -> Doc:
    """Matches the tokens whose URL with this target has no object now."""
    return {"social_urls": {"$elemMatch": {"target": target, "status": {"$in": KEYLESS}}}}


def listers(target: str, limit: int, fields: Doc, session: ClientSession | None = None) -> list[Doc]:
    """The earliest of those tokens."""
    found = rows(Token).find(listed_by(target), fields, session=session, limit=limit, hint="token_target")
    return list(found.sort([("started_at", 1), ("_id", 1)]))


def holders(names: list[Doc], session: ClientSession | None = None) -> dict[ObjectId, list[Doc]]:
    """For each name that has any, the objects that have or had it, oldest first."""
    by_name: defaultdict[str, list[Doc]] = defaultdict(list)
    for row in names:
        by_name[row["name"]].append(row)
    found: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
    query, fields = {"handles.key": {"$in": list(by_name)}}, {"platform": True, "handles.key": True}
    for kind in ("account", "venue") if names else ():
        for stored in rows(MODEL_OF[kind]).find(query, fields, session=session):
            for name in {held["key"] for held in stored["handles"]}:
                for row in by_name.get(name, ()):
                    if row["platform"] in (None, stored["platform"]):
                        found[row["_id"]].append({"object": kind, "object_id": stored["_id"]})
    return {id: sorted(refs, key=lambda ref: ref["object_id"]) for id, refs in found.items()}


def outlines(ids: list[ObjectId], session: ClientSession | None) -> Iterator[Doc]:
    """The candidates among these ids, as far as the names tell."""
    names = list(rows(Name).find({"_id": {"$in": ids}}, session=session))
    held = holders(names, session)
    for row in names:
        if (refs := held.get(row["_id"])) and listers(row["target"], 1, {"_id": True}, session):
            yield {
                "_id": row["_id"],
                "kind": MISSING_KEY,
                "rule": ABSENT_HANDLE if row["platform"] else BARE_NAME,
                "target": row["target"],
                "platform": row["platform"],
                "size": len(refs),
                "sample": refs[-SAMPLE:],
            }


def members(target: str, session: ClientSession | None) -> list[Doc]:
    row = name_row(target)
    return holders([row], session).get(row["_id"], []) if row else []
