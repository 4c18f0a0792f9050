"""What speaks for a candidate, and so where it stands in the queue."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id
from socialgraph.review import keys, names
from socialgraph.review.titles import SIMILAR_TITLE

WEIGHTS = {"token": 16, "handle": 8, "author": 4, "outbound_url": 2}
# Of an object or a name with more tokens, this many are looked for among the other members' tokens.
TOKENS_READ = 100
# A title on more objects than this says little about any two of them.
COMMON = 25
BOILERPLATE = frozenset(
    keys.title_key(title)[0]
    for title in (
        *("Home", "Home page", "Index", "Main", "Welcome", "About", "Untitled", "Document", "Website"),
        *("My site", "My blog", "React App", "Create Next App", "Vite + React", "Vite + React + TS"),
        *("Vite App", "Coming soon", "Loading", "Redirecting", "Login", "Sign in", "Dashboard", "Test"),
        *("Official", "Community", "Portal", "Chat", "Announcements", "gm", "首页", "홈", "Главная"),
    )
)
FIELDS = dict.fromkeys(
    (*keys.TITLE_FIELDS, "platform", "handles.key", "outbound_urls", "creator_id", "token_count"), True
)


def weigh(outlines: list[Doc], session: ClientSession | None) -> None:
    """Adds each candidate's evidence and rank, and a same-title one's platform."""
    objects = objects_by_id((ref for outline in outlines for ref in outline["sample"]), FIELDS)
    listers = {
        each["_id"]: {t["_id"] for t in names.listers(each["target"], TOKENS_READ, {"_id": True}, session)}
        for each in outlines
        if each["target"]
    }
    tokens = _tokens(objects, set().union(*listers.values()), session)
    for outline in outlines:
        members = [objects[ref["object_id"]] for ref in outline["sample"]]
        if outline["target"]:
            found = {"token": {m["_id"] for m in members if tokens[m["_id"]] & listers[outline["_id"]]}}
            boilerplate = False
        else:
            found = _in_common(members, tokens)
            outline["platform"] = members[0]["platform"]
            key = keys.title_key(keys.title_of(members[0]))[0]
            boilerplate = key in BOILERPLATE or outline["size"] > COMMON
        evidence = [name for name in WEIGHTS if found.get(name)]
        score = sum(WEIGHTS[name] for name in evidence) + (outline["rule"] != SIMILAR_TITLE)
        outline["evidence"], outline["leads"] = evidence, sorted(set().union(*found.values()))
        outline["boilerplate"], outline["rank"] = boilerplate, 100 * boilerplate - score


def _in_common(members: list[Doc], tokens: Mapping[ObjectId, set[ObjectId]]) -> dict[str, set[ObjectId]]:
    return {
        "token": _sharing({m["_id"]: tokens[m["_id"]] for m in members}),
        "handle": _sharing({m["_id"]: [held["key"] for held in m.get("handles", ())] for m in members}),
        "author": _sharing({m["_id"]: filter(None, [m.get("creator_id")]) for m in members}),
        "outbound_url": _sharing({m["_id"]: m["outbound_urls"] for m in members}),
    }


def _sharing(values: Mapping[ObjectId, Iterable[Hashable]]) -> set[ObjectId]:
    """The members that have a value in common with another."""
    owners: defaultdict[Hashable, set[ObjectId]] = defaultdict(set)
    for member, own in values.items():
        for value in own:
            owners[value].add(member)
    return {member for sharers in owners.values() if len(sharers) > 1 for member in sharers}


def _tokens(
    objects: Mapping[ObjectId, Doc], listers: set[ObjectId], session: ClientSession | None
) -> defaultdict[ObjectId, set[ObjectId]]:
    """Each object's tokens. Of a popular one: its first, and those that anything else here has."""
    tokens: defaultdict[ObjectId, set[ObjectId]] = defaultdict(set)

    def read(query: Doc, index: str, limit: int = 0) -> None:
        fields = {"_id": False, "object_id": True, "token_id": True}
        for tie in rows(Tie).find(query, fields, session=session, hint=index, limit=limit, batch_size=50_000):
            tokens[tie["object_id"]].add(tie["token_id"])

    popular = [id for id, stored in objects.items() if stored["token_count"] > TOKENS_READ]
    read({"object_id": {"$in": list(objects.keys() - popular)}}, "tie_order")
    for object_id in popular:
        read({"object_id": object_id}, "tie_order", TOKENS_READ)
    if popular:
        others = list(listers.union(*tokens.values()))
        read({"token_id": {"$in": others}, "object_id": {"$in": popular}}, "tie_identity")
    return tokens
