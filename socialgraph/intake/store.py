"""Adds and updates tokens. Giving the same tokens again changes nothing."""

from collections.abc import Sequence
from functools import partial

from bson import ObjectId
from pymongo import InsertOne, UpdateOne
from pymongo.client_session import ClientSession

from socialgraph import changes
from socialgraph.collection import queue, ties
from socialgraph.intake.drafting import Added, Batch, Draft
from socialgraph.intake.listing import BARE, NewToken, Origin
from socialgraph.models.token import Token
from socialgraph.models.watch import Watch
from socialgraph.models.work_item import BACKLOG, URGENT
from socialgraph.mongo import Doc, in_transaction, rows

BATCH = 1000
# This many tokens or fewer are news rather than a backlog, and go first.
FEW = 100

_WRITTEN = ("name", "symbol", "launched_at", "started_at", "search_terms", "tracking", "social_urls")


def add_tokens(tokens: Sequence[NewToken], origin: Origin, *, urgent: bool | None = None) -> list[Added]:
    """One answer for each token, in order. They are stored together, so give at most `BATCH`."""
    return add_batch(Batch(tokens, origin), urgent)


def add_batch(batch: Batch, urgent: bool | None = None) -> list[Added]:
    return in_transaction(partial(_add, batch=batch, urgent=urgent))


def add_within(session: ClientSession, tokens: Sequence[NewToken], origin: Origin) -> list[Added]:
    return _add(session, Batch(tokens, origin), None)


def _add(session: ClientSession, batch: Batch, urgent: bool | None) -> list[Added]:
    query = {"address": {"$in": list({token.address for token in batch.tokens})}}
    stored = list(rows(Token).find(query, session=session, batch_size=len(batch.tokens) + 1))
    # A draft made ahead holds if none is stored. No token is ever deleted, so that is true of a retry too.
    if stored or not batch.answers:
        batch.lay_over(stored)
    if not batch.origin.is_feed:
        _keep_watched(session, [token["_id"] for token in stored])
    news = [draft for draft in batch.drafts if draft.changed]
    if urgent is None:
        urgent = len(news) <= FEW and not batch.origin.seeding
    _write(session, news, batch.origin, URGENT if urgent else BACKLOG)
    return batch.answers


def _keep_watched(session: ClientSession, token_ids: list[ObjectId]) -> None:
    """A token that a person has added stays watched when its last watcher leaves."""
    if token_ids:
        watches = {"subject_id": {"$in": token_ids}, "was_discovered": True}
        rows(Watch).update_many(watches, {"$set": {"was_discovered": False}}, session=session)


def _write(session: ClientSession, drafts: list[Draft], origin: Origin, priority: int) -> None:
    if not drafts:
        return
    queue.enqueue(session, (url for d in drafts for url in d.added if "awaits" in url), priority, origin.name)
    writes: list[InsertOne[Doc] | UpdateOne] = [
        InsertOne(d.token)
        if d.created
        else UpdateOne({"_id": d.token["_id"]}, {"$set": {name: d.token[name] for name in _WRITTEN}})
        for d in drafts
    ]
    rows(Token).bulk_write(writes, ordered=False, session=session)
    if redated := {d.token["_id"]: d.token for d in drafts if d.redated}:
        ties.rebuild(session, redated)
    changes.note(session, tokens=[_noted(draft, origin) for draft in drafts])


def _noted(draft: Draft, origin: Origin) -> Doc:
    return {
        "token_id": draft.token["_id"],
        "created": draft.created,
        "redated": draft.redated,
        "added": [] if draft.created else [url["raw"][:200] for url in draft.added[:10]],
        "dropped": [raw[:200] for raw in draft.dropped[:10]],
        "bare": [url["target"] for url in draft.added if (url["target"] or "").startswith(BARE)],
        "origin": origin.name,
        "seeding": origin.seeding,
    }
