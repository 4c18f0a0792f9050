"""Tokens that list the same target. With no object behind it, that they mean the same is unconfirmed."""

from collections.abc import Iterator, Sequence

from socialgraph import paging
from socialgraph.explorer import limits
from socialgraph.explorer.queries import Count, Listing, bounded_count, capped, each, to_the_end
from socialgraph.explorer.users import DOWNLOAD_PAGE, TOKEN_COLUMNS
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.reading import TOKEN_BRIEF

COLUMNS = (*TOKEN_COLUMNS, "raw", "status")
ORDER = [("started_at", 1), ("_id", 1)]


def unresolved(token: Doc) -> dict[str, Doc]:
    """By target, the token's listed URLs that have never given an object."""
    return {url["target"]: url for url in token["social_urls"] if url["target"] and not url.get("root_id")}


def others_listing(token: Doc, targets: Sequence[str]) -> dict[str, tuple[Count, Doc]]:
    """By target that other tokens list: how many they are, and the oldest of them. One query."""
    pipelines: list[list[Doc]] = []
    for target in targets:
        others = {"$match": {"social_urls.target": target, "_id": {"$ne": token["_id"]}}}
        pipelines.append([others, {"$limit": limits.MAX_COUNT + 1}, {"$count": "number"}])
        pipelines.append([others, {"$sort": dict(ORDER)}, {"$limit": 1}, {"$project": TOKEN_BRIEF}])
    found = each(Token, pipelines)
    return {
        target: (capped(counted[0]["number"]), oldest[0])
        for target, counted, oldest in zip(targets, found[::2], found[1::2], strict=True)
        if counted and oldest
    }


def listing(targets: list[str], cursor: str | None = None, size: int = paging.PAGE_SIZE) -> Listing:
    """Oldest first. Each token has as `url` its listed URL with one of the targets."""
    page = _page(targets, cursor, size)
    return Listing(page.items, page.cursor, bounded_count(Token, {"social_urls.target": {"$in": targets}}))


def download(targets: list[str]) -> Iterator[Doc]:
    tokens = to_the_end(lambda cursor: _page(targets, cursor, DOWNLOAD_PAGE))
    return (token["url"] | token | {"token_id": token["_id"]} for token in tokens)


def _page(targets: list[str], cursor: str | None, size: int) -> paging.Page:
    fields = TOKEN_BRIEF | {f"social_urls.{name}": True for name in ("target", "raw", "status")}
    query = {"social_urls.target": {"$in": targets}}
    page = paging.page(rows(Token), query, ORDER, cursor, size, projection=fields, hint="token_target")
    for token in page.items:
        token["url"] = next(url for url in token.pop("social_urls") if url["target"] in targets)
    return page
