"""A new token lists a watched account, or an object of a watched token."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from bson import ObjectId

from socialgraph import wording
from socialgraph.alerts import arrivals, listers, watching
from socialgraph.alerts.notifications import Alert, Line, object_part, token_part
from socialgraph.models.arrival import NEWS_DAYS
from socialgraph.models.tie import Tie
from socialgraph.models.token import WATCHED
from socialgraph.mongo import Doc, now, rows
from socialgraph.reading import TOKEN_BRIEF, objects_by_id, tokens_by_id

MAX_LINES = 5
_TOKEN_FIELDS = TOKEN_BRIEF | dict.fromkeys(("tracking", "social_urls.url", "social_urls.origins"), True)


def alerts(changes: list[Doc], news: list[Doc]) -> Iterator[Alert]:
    ties = _listing_ties(changes, news)
    if not ties:
        return
    origins = arrivals.origins_of({tie["token_id"] for tie in ties})
    tokens = tokens_by_id(origins, _TOKEN_FIELDS)
    unwatched = {id for id, token in tokens.items() if token["tracking"] != WATCHED}
    if maybe_watched := {tie["object_id"] for tie in ties if tie["token_id"] not in unwatched}:
        listers.forget_unwatched(maybe_watched)
    fresh = [
        tie | {"since": since}
        for tie in ties
        if (id := tie["token_id"]) in tokens and (since := _news_since(tokens[id], tie, origins[id]))
    ]
    if fresh:
        yield from _about(fresh, tokens)


def _listing_ties(changes: list[Doc], news: list[Doc]) -> list[Doc]:
    # A change with no `urls` only restates ties.
    ties = [tie for change in changes if "urls" in change for tie in change.get("ties", ())]
    # Within one second, another process's ties can be read before the token's own arrival.
    if created := [entry["token_id"] for entry in news if entry["created"]]:
        ties += rows(Tie).find({"token_id": {"$in": created}})
    return [tie for tie in ties if tie["link_depth"] == 0]


def _news_since(token: Doc, tie: Doc, news_origins: list[str]) -> datetime | None:
    """When the URL was listed, if that is news. The origin that listed it first decides."""
    origins = [
        each for url in token["social_urls"] if url["url"] == tie["entry_url"] for each in url["origins"]
    ]
    first = min(origins, key=lambda origin: origin["since"], default=None)
    if not first or first["seeding"] or first["name"] not in news_origins:
        return None
    return first["since"] if first["since"] > now() - timedelta(days=NEWS_DAYS) else None


def _about(ties: list[Doc], tokens: dict[ObjectId, Doc]) -> Iterator[Alert]:
    objects = objects_by_id(ties)
    accounts = watching.watched_among(objects.keys())
    lister_of = listers.watched_listers([stored for stored in objects.values() if stored["listed_count"] > 1])
    shared: defaultdict[tuple[ObjectId, datetime], dict[ObjectId, Doc]] = defaultdict(dict)
    for tie in ties:
        token, stored = tokens[tie["token_id"]], objects[tie["object_id"]]
        lister = lister_of.get(stored["_id"])
        if stored["_id"] in accounts:
            title: Line = [token_part(token), " lists the watched account ", object_part(stored)]
            key = f"lists_account:{token['_id']}:{stored['_id']}"
            yield Alert(key, "lists_account", title, [_counted(stored)], token["_id"], stored["_id"])
        # Tokens that came together were first seen at the very time of their URLs.
        elif lister and lister["_id"] != token["_id"] and lister["first_seen_at"] < tie["since"]:
            shared[token["_id"], tie["since"]][stored["_id"]] = stored
    for (token_id, since), theirs in shared.items():
        # The rarest says the most.
        first, *rest = sorted(theirs.values(), key=lambda stored: stored["listed_count"])[:MAX_LINES]
        title = [token_part(tokens[token_id]), " lists ", *_shared(first, lister_of)]
        body = [_counted(first), *(["Also ", *_shared(stored, lister_of)] for stored in rest)]
        key = f"lists_object:{token_id}:{since.isoformat()}"
        yield Alert(key, "lists_object", title, body, token_id, first["_id"])


def _shared(stored: Doc, lister_of: dict[ObjectId, Doc]) -> Line:
    return [object_part(stored), ", as does the watched ", token_part(lister_of[stored["_id"]])]


def _counted(stored: Doc) -> Line:
    kind = stored.get("subtype") or stored["object"]
    return [f"This {kind.replace('_', ' ')} is listed by {wording.counted(stored['listed_count'], 'token')}."]
