"""What a content quotes, to the end, and what quotes it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bson import ObjectId

from socialgraph import paging
from socialgraph.explorer import limits
from socialgraph.explorer.queries import Count, Listing, bounded_count, to_the_end
from socialgraph.explorer.subjects import Subject
from socialgraph.explorer.users import DOWNLOAD_PAGE
from socialgraph.models.objects import Content
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id

COLUMNS = ("id", "platform", "platform_key", "url", "creator_id", "published_at", "text", "token_count")
_SHOWN = (*COLUMNS[1:], "title", "listed_count", "parent_content_id", "original", "unavailable")


@dataclass(frozen=True)
class Chain:
    # From the content itself to the deepest original, each with its `author` or None.
    contents: list[Doc]
    # "complete"; "unavailable" or "capped", as the last content says; "loop"; or "cut" at our own limit.
    end: str

    @property
    def length(self) -> Count:
        return Count(len(self.contents), exact=self.end in ("complete", "loop"))


def chain_of(content: Doc) -> Chain:
    """Chains collected apart join up, so one can be longer than the cap on collecting."""
    originals = {each["_id"]: each for each in _originals(content)} if content["parent_content_id"] else {}
    chain = {content["_id"]: content}
    last = content
    while (parent := last["parent_content_id"]) in originals and parent not in chain:
        last = chain[parent] = originals[parent]
    end = (last["original"] or "complete") if parent is None else "loop" if parent in chain else "cut"
    return Chain(_with_authors(list(chain.values())), end)


def quoting(subject: Subject, cursor: str | None = None, size: int = paging.PAGE_SIZE) -> Listing:
    """The contents that quote it directly, in the order in which they were collected."""
    page = _page(subject, cursor, size)
    total = bounded_count(Content, _quotes(subject)) if cursor or page.cursor else Count(len(page.items))
    return Listing(_with_authors(page.items), page.cursor, total)


def download(subject: Subject) -> Iterator[Doc]:
    return to_the_end(lambda cursor: _page(subject, cursor, DOWNLOAD_PAGE))


def _quotes(subject: Subject) -> Doc:
    return {"parent_content_id": {"$in": list(subject.members)}}


def _page(subject: Subject, cursor: str | None, size: int) -> paging.Page:
    options: Doc = {"projection": _SHOWN, "hint": "content_quoted_by"}
    return paging.page(rows(Content), _quotes(subject), [("_id", 1)], cursor, size, **options)


def _originals(content: Doc) -> Iterator[Doc]:
    lookup = {
        "from": Content._meta.db_table,
        "startWith": "$parent_content_id",
        "connectFromField": "parent_content_id",
        "connectToField": "_id",
        "maxDepth": limits.MAX_COUNT - 2,
        "as": "original",
    }
    stages: list[Doc] = [
        {"$match": {"_id": content["_id"]}},
        {"$graphLookup": lookup},
        {"$unwind": "$original"},
        {"$replaceWith": "$original"},
        {"$project": dict.fromkeys(_SHOWN, True)},
    ]
    return rows(Content).aggregate(stages, batchSize=limits.MAX_COUNT)


def _with_authors(contents: list[Doc]) -> list[Doc]:
    ids: set[ObjectId] = {each["creator_id"] for each in contents if each["creator_id"]}
    authors = objects_by_id({"object": "account", "object_id": id} for id in ids)
    return [each | {"object": "content", "author": authors.get(each["creator_id"])} for each in contents]
