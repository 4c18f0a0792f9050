"""`tokens.signals`: what the token list filters and sorts by. It is the raw view, of listed objects alone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from bson import ObjectId
from pymongo import UpdateMany

from socialgraph.changes import instead_of_follower
from socialgraph.explorer import flags, judging, leads, limits, sweep
from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.models.tie import Tie
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id

TOKENS_AT_ONCE = 8000
_URL_FIELDS = (f"social_urls.{name}" for name in ("url", "platform", "leads_to", "root_id"))
_TOKEN_FIELDS = ["address", "launched_at", "started_at", "signals", *_URL_FIELDS]
_TIE_FIELDS = {"_id": False} | dict.fromkeys(("token_id", "object", "object_id", "handle", "late"), True)


def of_token(
    token: Doc, ties: list[Doc], objects: Mapping[ObjectId, Doc], lead_of: Mapping[ObjectId, Doc]
) -> Doc | None:
    earlier: set[bytes] = set()
    raised: dict[str, object] = {flags.WRONG_AUTHOR: any(judging.misnamed_posts(token, objects))}
    sites, started_at = judging.sites_of(token), token["started_at"]
    for tie in ties:
        stored, lead = objects[tie["object_id"]], lead_of.get(tie["object_id"], leads.NONE)
        listers = lead["listers"]
        earlier.update(id.binary for _, id in listers[: bisect_left(listers, [started_at])])
        holds = {
            flags.FIRST: len(listers) > 1 and listers[0][1] == token["_id"] and listers[1][0] > started_at,
            flags.LATE: tie["late"],
            flags.GONE: judging.gone_since_launch(token, stored),
        }
        if stored["object"] != "content":
            holds |= {
                flags.RENAMED: len(judging.handle_keys(stored)) > 1,
                flags.HANDLE_MOVED: (tie["handle"] or "").lower() in lead["lost"],
                flags.FRESH_ACCOUNT: judging.made_for_launch(token, stored),
                flags.POINTS_BACK: judging.names_address(token, stored)
                or judging.link_to_site(sites, stored),
            }
        raised |= {flag: True for flag, held in holds.items() if held}
    raised[flags.REUSED] = earlier
    names = [flag for flag in flags.FLAGS if raised.get(flag)]
    return {"earlier": min(len(earlier), limits.MAX_EARLIER), "flags": names} if names else None


def outdated(
    token_ids: Iterable[ObjectId],
    known: Mapping[ObjectId, Doc] | None = None,
    known_leads: Mapping[ObjectId, Doc] | None = None,
) -> Iterator[tuple[ObjectId, Doc | None]]:
    """The tokens whose stored signals are wrong, with the right ones. `known_leads` cover `known` objects."""
    known = known or {}
    for ids in in_batches(token_ids, TOKENS_AT_ONCE):
        listed = {"token_id": {"$in": ids}, "link_depth": 0}
        ties: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
        for tie in rows(Tie).find(listed, _TIE_FIELDS, hint="tie_identity", batch_size=ONE_REPLY):
            ties[tie["token_id"]].append(tie)
        unread = (tie for own in ties.values() for tie in own if tie["object_id"] not in known)
        more = objects_by_id(unread, sweep.OBJECT_FIELDS)
        objects, lead_of = {**known, **more}, {**(known_leads or {}), **leads.stored(more)}
        for token in rows(Token).find({"_id": {"$in": ids}}, _TOKEN_FIELDS, batch_size=ONE_REPLY):
            right = of_token(token, ties[token["_id"]], objects, lead_of)
            if right != token.get("signals"):
                yield token["_id"], right


def write(changed: Iterable[tuple[ObjectId, Doc | None]]) -> None:
    """Many tokens get the same signals, and one statement for them all is cheaper than one each."""
    for batch in in_batches(changed, TOKENS_AT_ONCE):
        alike: dict[str, tuple[Doc, list[ObjectId]]] = {}
        for id, right in batch:
            update: Doc = {"$set": {"signals": right}} if right else {"$unset": {"signals": ""}}
            alike.setdefault(repr(right), (update, []))[1].append(id)
        updates = [UpdateMany({"_id": {"$in": ids}}, update) for update, ids in alike.values()]
        rows(Token).bulk_write(updates, ordered=False)


def all_token_ids() -> Iterator[ObjectId]:
    return (token["_id"] for token in rows(Token).find({}, ["_id"], batch_size=TOKENS_AT_ONCE).sort("_id"))


def rebuild() -> None:
    """Derive everything of the explorer's again from the ties. The follower waits meanwhile."""
    with instead_of_follower("explorer"):
        for difference in sweep.differences():
            difference.write()
        write(outdated(all_token_ids()))
