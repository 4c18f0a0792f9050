"""Tokens by the start of a name or symbol, in the search index's own order.

That puts exact matches first, the newest leading, and costs the same however common the prefix is.
"""

from typing import Any

from bson import MaxKey

from socialgraph import paging
from socialgraph.browse import walking
from socialgraph.folding import MAX_TERM_LENGTH, fold
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page

INDEX = "token_search"
_KEYS = ("search_terms", "started_at", "_id")
_LAST_CHARACTER = "\U0010ffff"


def term_of(text: str) -> str:
    return fold(text).lstrip("$")[:MAX_TERM_LENGTH]


def starting_with(prefix: str) -> Doc:
    return {"$gte": prefix, "$lt": prefix + _LAST_CHARACTER}


def best_matches(term: str, filters: list[Doc], cursor: str | None, size: int, fields: Doc) -> Page:
    """A token stands at the first of its terms that match. The cursor is the first place not yet read."""
    start: list[Any] = [term, MaxKey(), MaxKey()]
    end: list[Any] = [term + _LAST_CHARACTER, MaxKey(), MaxKey()]
    if cursor:
        start = paging.decode(cursor, len(_KEYS))
        if not isinstance(start[0], str) or not term <= start[0] < end[0]:
            raise paging.BadCursor
        filters = [*filters, _not_shown_before(term, *start)]
    edge = None
    if filters:
        key = rows(Token).find_one(return_key=True, skip=walking.WINDOW, **_between(start, end))
        edge = [key[name] for name in _KEYS] if key else None
    query = {"$and": filters} if filters else {}
    items = list(
        rows(Token).find(
            query, fields | {"search_terms": True}, limit=size + 1, **_between(start, edge or end)
        )
    )
    if len(items) > size:
        unread = items.pop()
        first_term = min(each for each in unread["search_terms"] if each.startswith(term))
        edge = [first_term, unread["started_at"], unread["_id"]]
    return Page(items, paging.encode(edge) if edge else None)


def _between(start: list[Any], end: list[Any]) -> Doc:
    return {
        "hint": INDEX,
        "min": dict(zip(_KEYS, start, strict=True)),
        "max": dict(zip(_KEYS, end, strict=True)),
    }


def _not_shown_before(prefix: str, term: str, started_at: Any, token_id: Any) -> Doc:
    under_earlier_term = {"search_terms": {"$elemMatch": {"$gte": prefix, "$lt": term}}}
    newer = paging.after([("started_at", 1), ("_id", 1)], [started_at, token_id])
    return {"$nor": [under_earlier_term, {"search_terms": term} | newer]}
