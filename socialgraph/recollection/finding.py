"""The listed URLs of a selection, newest token first, a bounded stretch at a time."""

from collections.abc import Iterator

from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph import paging
from socialgraph.browse.walking import NEWEST, Condition, walk
from socialgraph.collection.recollecting import Selection
from socialgraph.explorer.queries import to_the_end
from socialgraph.mongo import Doc
from socialgraph.paging import PAGE_SIZE, Page
from socialgraph.reading import TOKEN_BRIEF

# How many tokens are read in turn for one page. A page that is still short says where to go on.
STRETCHES = (100, 1000, 2000)
_OF_A_URL = (
    *("raw", "url", "platform", "source_type", "target", "status", "cause"),
    *("attempts", "last_attempt_at", "awaits", "next_attempt_at", "root_id"),
)
FIELDS: Doc = TOKEN_BRIEF | {f"social_urls.{name}": True for name in _OF_A_URL}
COLUMNS = (
    *("token_id", "chain", "address", "raw", "url", "platform"),
    *("status", "cause", "last_attempt_at", "next_attempt_at"),
)


def indexed(selection: Selection) -> Doc:
    """What the `token_status` index can ask of a URL."""
    return {
        "status": {"$in": list(selection.statuses or STATUSES)},
        "platform": selection.platform or {"$in": [*PLATFORMS, None]},
    }


def tokens(selection: Selection, cursor: str | None, size: int) -> Page:
    """The tokens that may hold such a URL."""
    if selection.token_ids is None:
        condition = Condition({"social_urls": {"$elemMatch": indexed(selection)}}, "token_status")
    else:
        condition = Condition(selection.query(), "_id_")
    return walk([condition], NEWEST, cursor, size, FIELDS)


def url_page(selection: Selection, cursor: str | None = None, size: int = PAGE_SIZE) -> Page:
    """Each URL has its `token` and `place`. One token's URLs are never split between pages."""
    found: list[Doc] = []
    for length in STRETCHES:
        stretch = tokens(selection, cursor, length)
        for token in stretch.items:
            found += _urls_of(token, selection)
            if len(found) >= size and (stretch.cursor or token is not stretch.items[-1]):
                return Page(found, paging.encode([token[path] for path in NEWEST]))
        if not (cursor := stretch.cursor):
            break
    return Page(found, cursor)


def all_urls(selection: Selection) -> Iterator[Doc]:
    """Rows with the `COLUMNS`."""
    for token in to_the_end(lambda cursor: tokens(selection, cursor, STRETCHES[-1])):
        yield from (token | url | {"token_id": token["_id"]} for url in _urls_of(token, selection))


def _urls_of(token: Doc, selection: Selection) -> list[Doc]:
    listed = enumerate(token["social_urls"])
    return [url | {"token": token, "place": place} for place, url in listed if selection.describes(url)]
