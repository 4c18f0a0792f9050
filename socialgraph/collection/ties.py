"""Ties: the links between a token and an object, counted once."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from bson import ObjectId
from pymongo import InsertOne, ReplaceOne
from pymongo.client_session import ClientSession

from socialgraph.collection.object_rows import ObjectRows
from socialgraph.models.objects import Account
from socialgraph.models.tie import HAND_OVER, MADE_AFTER_LAUNCH, Tie
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, now, rows

GRACE = timedelta(days=1)

Pair = tuple[ObjectId, ObjectId]
_COPIED = ("token_id", "object", "object_id", "platform", "link_depth", "entry_url", "observed_at", "handle")
_NOTED = ("token_id", "object", "object_id", "link_depth", "entry_url")


def strongest(
    links: Iterable[Doc], tokens: Mapping[ObjectId, Doc], objects: Mapping[ObjectId, Doc]
) -> dict[Pair, Doc]:
    """The tie of each pair among `links`, which come oldest first. Of `objects` only accounts are read."""
    ties: dict[Pair, Doc] = {}
    for link in links:
        token = tokens[link["token_id"]]
        tie = {name: link[name] for name in _COPIED}
        tie |= {"started_at": token["started_at"], "late": _late(link, token, objects)}
        pair = link["token_id"], link["object_id"]
        if pair not in ties or _weakness(tie) < _weakness(ties[pair]):
            ties[pair] = tie
    return ties


def add(
    session: ClientSession,
    links: list[Doc],
    tokens: Mapping[ObjectId, Doc],
    linked_before: list[ObjectId],
    objects: ObjectRows,
) -> list[Doc]:
    """Store the ties that new links make or strengthen, count them on their objects, and return them."""
    earlier = (
        rows(Tie).find({"token_id": {"$in": linked_before}}, session=session, batch_size=10_000)
        if linked_before
        else ()
    )
    stored = {(tie["token_id"], tie["object_id"]): tie for tie in earlier}
    writes: list[InsertOne[Doc] | ReplaceOne[Doc]] = []
    noted, at = [], now()
    for pair, tie in strongest(links, tokens, objects.by_id).items():
        old = stored.get(pair)
        if old and _weakness(old) <= _weakness(tie):
            continue
        writes.append(ReplaceOne({"_id": old["_id"]}, tie) if old else InsertOne(tie))
        listed = tie["link_depth"] == 0 and (not old or old["link_depth"] > 0)
        objects.count_token(tie["object"], tie["object_id"], at, new=not old, listed=listed)
        noted.append({name: tie[name] for name in _NOTED} | {"new": not old})
    if writes:
        rows(Tie).bulk_write(writes, ordered=False, session=session)
    return noted


def derive(tokens: Mapping[ObjectId, Doc], session: ClientSession | None = None) -> dict[Pair, Doc]:
    """What these tokens' ties should be, from `token_links` alone."""
    links = list(rows(TokenLink).find({"token_id": {"$in": list(tokens)}}, session=session))
    links.sort(key=lambda link: (link["observed_at"], link["_id"]))
    ids = list({link["object_id"] for link in links if link["object"] == "account"})
    accounts = rows(Account).find({"_id": {"$in": ids}}, {"created_at": True}, session=session)
    return strongest(links, tokens, {account["_id"]: account for account in accounts})


def rebuild(session: ClientSession, tokens: Mapping[ObjectId, Doc]) -> None:
    """Derive the ties again, as when a token's launch time has changed."""
    writes = [
        ReplaceOne({"token_id": token_id, "object_id": object_id}, tie, upsert=True)
        for (token_id, object_id), tie in derive(tokens, session).items()
    ]
    if writes:
        rows(Tie).bulk_write(writes, ordered=False, session=session)


def _weakness(tie: Doc) -> tuple[int, bool]:
    return tie["link_depth"], tie["late"] is not None


def _late(link: Doc, token: Doc, objects: Mapping[ObjectId, Doc]) -> str | None:
    if link["hand_over"]:
        return HAND_OVER
    made = objects.get(link["object_id"], {}).get("created_at") if link["object"] == "account" else None
    return MADE_AFTER_LAUNCH if made and made > token["started_at"] + GRACE else None
