"""Adds and updates tokens. Giving the same tokens again changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Literal

from bson import ObjectId
from pymongo import InsertOne, UpdateOne
from pymongo.client_session import ClientSession

from socialgraph import changes
from socialgraph.collection import queue, ties
from socialgraph.folding import search_terms
from socialgraph.intake.listing import BARE, NewToken, Origin, classified, identity
from socialgraph.models.token import DISCOVERED, WATCHED, Token
from socialgraph.models.watch import Watch
from socialgraph.models.work_item import BACKLOG, URGENT
from socialgraph.mongo import Doc, in_transaction, now, rows

BATCH = 1000
MAX_URLS = 100
MAX_ORIGINS = 50
# This many tokens or fewer are news rather than a backlog, and go first.
FEW = 100

_WRITTEN = ("name", "symbol", "launched_at", "started_at", "search_terms", "tracking", "social_urls")


@dataclass(frozen=True, slots=True)
class Added:
    token_id: ObjectId
    outcome: Literal["created", "updated", "unchanged", "refused"]
    # Why it was refused.
    reason: str = ""


@dataclass(slots=True)
class _Draft:
    token: Doc
    created: bool
    changed: bool = False
    redated: bool = False
    added: list[Doc] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)


def add_tokens(tokens: Sequence[NewToken], origin: Origin, *, urgent: bool | None = None) -> list[Added]:
    """One answer for each token, in order. They are stored together, so give at most `BATCH`."""
    return in_transaction(partial(add_within, tokens=tokens, origin=origin, urgent=urgent))


def add_within(
    session: ClientSession, tokens: Sequence[NewToken], origin: Origin, urgent: bool | None = None
) -> list[Added]:
    at = now()
    query = {"address": {"$in": list({token.address for token in tokens})}}
    stored = rows(Token).find(query, session=session, batch_size=len(tokens) + 1)
    drafts = {(doc["chain"], doc["address"]): _Draft(doc, created=False) for doc in stored}
    answers = []
    for new in tokens:
        draft = drafts.get((new.chain, new.address))
        urls = {identity(url): url for url in (classified(text, at) for text in new.urls)}
        known = {identity(url) for url in draft.token["social_urls"]} if draft else set()
        if len(urls.keys() | known) > MAX_URLS:
            token_id = draft.token["_id"] if draft else ObjectId()
            answers.append(Added(token_id, "refused", f"a token can list at most {MAX_URLS} URLs"))
            continue
        first = draft is None
        if draft is None:
            draft = drafts[new.chain, new.address] = _Draft(_blank(new, origin, at), created=True)
        changed = _describe(draft, new, origin) | _list(draft, urls, origin, at)
        draft.changed |= changed or first
        answers.append(
            Added(draft.token["_id"], "created" if first else "updated" if changed else "unchanged")
        )
    if not origin.is_feed:
        _keep_watched(session, [draft.token["_id"] for draft in drafts.values() if not draft.created])
    news = [draft for draft in drafts.values() if draft.changed]
    if urgent is None:
        urgent = len(news) <= FEW and not origin.seeding
    _write(session, news, origin, URGENT if urgent else BACKLOG)
    return answers


def _keep_watched(session: ClientSession, token_ids: list[ObjectId]) -> None:
    """A token that a person has added stays watched when its last watcher leaves."""
    if token_ids:
        watches = {"subject_id": {"$in": token_ids}, "was_discovered": True}
        rows(Watch).update_many(watches, {"$set": {"was_discovered": False}}, session=session)


def _blank(new: NewToken, origin: Origin, at: datetime) -> Doc:
    return {
        "_id": ObjectId(),
        "chain": new.chain,
        "address": new.address,
        "name": "",
        "symbol": "",
        "launched_at": None,
        "first_seen_at": at,
        "tracking": DISCOVERED if origin.is_feed else WATCHED,
        "social_urls": [],
        "started_at": at,
        "search_terms": [],
    }


def _describe(draft: _Draft, new: NewToken, origin: Origin) -> bool:
    """A person's value replaces the stored one; a feed's only fills a blank. A blank erases nothing."""
    token, launched_at = draft.token, new.launched_at
    if launched_at:
        launched_at = launched_at.replace(microsecond=launched_at.microsecond // 1000 * 1000)
    given = {"name": new.name, "symbol": new.symbol, "launched_at": launched_at}
    if not origin.is_feed:
        given["tracking"] = WATCHED
    values = {k: v for k, v in given.items() if v and v != token[k] and not (origin.is_feed and token[k])}
    # Feeds date a token by what they saw of it, such as its first pair, so the earliest is nearest the truth.
    if (
        launched_at
        and token["tracking"] == DISCOVERED
        and launched_at < (token["launched_at"] or launched_at)
    ):
        values["launched_at"] = launched_at
    token |= values
    if "name" in values or "symbol" in values:
        token["search_terms"] = search_terms(token["name"], token["symbol"])
    if "launched_at" in values:
        token["started_at"] = launched_at
        draft.redated = not draft.created
    return bool(values)


def _list(draft: _Draft, given: dict[tuple[str, str | None], Doc], origin: Origin, at: datetime) -> bool:
    listed = {identity(url): url for url in draft.token["social_urls"]}
    changed = False
    for key, url in (given | listed).items():
        if key not in listed:
            url["origins"] = []
            draft.token["social_urls"].append(url)
            draft.added.append(url)
        mine = next((each for each in url["origins"] if each["name"] == origin.name), None)
        if key in given and not mine and len(url["origins"]) < MAX_ORIGINS:
            url["origins"].append(
                {"name": origin.name, "since": at, "seeding": origin.seeding, "dropped_at": None}
            )
        elif key in given and mine and mine["dropped_at"]:
            mine["dropped_at"] = None
        elif key not in given and origin.complete and mine and not mine["dropped_at"]:
            mine["dropped_at"] = at
            draft.dropped.append(url["raw"])
        else:
            continue
        changed = True
    return changed


def _write(session: ClientSession, drafts: list[_Draft], origin: Origin, priority: int) -> None:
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


def _noted(draft: _Draft, origin: Origin) -> Doc:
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
