"""What given tokens add to the stored ones. Pure: the store reads and writes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bson import ObjectId

from socialgraph.folding import search_terms
from socialgraph.intake.listing import NewToken, Origin, classified, identity
from socialgraph.models.token import DISCOVERED, WATCHED
from socialgraph.mongo import Doc, now

MAX_URLS = 100
MAX_ORIGINS = 50

# By `identity`.
Urls = dict[tuple[str, str | None], Doc]


@dataclass(frozen=True, slots=True)
class Added:
    token_id: ObjectId
    outcome: Literal["created", "updated", "unchanged", "refused"]
    # Why it was refused.
    reason: str = ""


@dataclass(slots=True)
class Draft:
    token: Doc
    created: bool
    changed: bool = False
    redated: bool = False
    added: list[Doc] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)


class Batch:
    """Tokens from one origin, with their URLs classified once however often they are drafted."""

    def __init__(self, tokens: Sequence[NewToken], origin: Origin) -> None:
        self.tokens, self.origin, self._at = tokens, origin, now()
        self.seen_at = origin.seen_at or self._at
        self._urls = [
            {identity(url): url for url in (classified(text, self._at) for text in new.urls)}
            for new in tokens
        ]
        self.answers: list[Added] = []
        self.drafts: list[Draft] = []

    def lay_over(self, stored: Iterable[Doc]) -> None:
        """Makes `drafts`, and one of `answers` for each token, from these stored tokens."""
        drafts = {(doc["chain"], doc["address"]): Draft(doc, created=False) for doc in stored}
        self.answers = [self._add(drafts, *given) for given in zip(self.tokens, self._urls, strict=True)]
        self.drafts = list(drafts.values())

    def _add(self, drafts: dict[tuple[str, str], Draft], new: NewToken, urls: Urls) -> Added:
        draft = drafts.get((new.chain, new.address))
        known = {identity(url) for url in draft.token["social_urls"]} if draft else set()
        if len(urls.keys() | known) > MAX_URLS:
            token_id = draft.token["_id"] if draft else ObjectId()
            return Added(token_id, "refused", f"a token can list at most {MAX_URLS} URLs")
        first = draft is None
        if draft is None:
            draft = drafts[new.chain, new.address] = Draft(
                _blank(new, self.origin, self.seen_at), created=True
            )
        changed = _describe(draft, new, self.origin) | _list(draft, urls, self.origin, self._at)
        draft.changed |= changed or first
        return Added(draft.token["_id"], "created" if first else "updated" if changed else "unchanged")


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


def _describe(draft: Draft, new: NewToken, origin: Origin) -> bool:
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


def _list(draft: Draft, given: Urls, origin: Origin, at: datetime) -> bool:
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
