"""The most shared objects among the tokens that started in a period."""

from collections.abc import Iterator
from dataclasses import dataclass

from generators.platforms import PLATFORMS
from socialgraph import paging
from socialgraph.explorer import limits, periods
from socialgraph.explorer.queries import Count, Listing, bounded_count, to_the_end
from socialgraph.explorer.subjects import group_key
from socialgraph.explorer.users import DOWNLOAD_PAGE
from socialgraph.models.summaries import Share
from socialgraph.mongo import Doc, rows
from socialgraph.reading import object_label, objects_by_id
from socialgraph.review.groups import groups_of

COLUMNS = (
    "period",
    "object",
    "object_id",
    "platform",
    "label",
    "url",
    "tokens",
    "listed",
    "quoted",
    "members",
)
RANKED_BY = {"tokens": "Listed or quoted", "listed": "Listed only"}


@dataclass(frozen=True)
class Ranking:
    period: str = periods.ALL
    platform: str | None = None
    by: str = "tokens"
    raw: bool = False

    def page(self, cursor: str | None = None, size: int = paging.PAGE_SIZE) -> Listing:
        """Each item has `stored`, `tokens`, `listed` and `quoted`; a group also has `members`."""
        page = self._page(cursor, size)
        if not cursor and not page.cursor:
            total = Count(len(page.items))
        elif self.raw or not rows(Share).find_one(
            {"members": {"$exists": True}}, ["_id"], hint="share_member"
        ):
            total = bounded_count(Share, self._query())
        else:  # Counting rows would count a group beside its members.
            top = self._shares(None, limits.MAX_COUNT)
            total = Count(len(top.items), exact=not top.cursor)
        return Listing(page.items, page.cursor, total)

    def download(self) -> Iterator[Doc]:
        for item in to_the_end(lambda cursor: self._page(cursor, DOWNLOAD_PAGE)):
            yield item | {"label": object_label(item["stored"]), "url": item["stored"]["url"]}

    def _query(self) -> Doc:
        # Naming every platform lets one index serve the ranking with and without that filter.
        platforms = [self.platform] if self.platform else list(PLATFORMS)
        query = {"period": self.period, "platform": {"$in": platforms}, self.by: {"$gt": 1}}
        return query | ({"members": {"$exists": False}} if self.raw else {})

    def _shares(self, cursor: str | None, size: int) -> paging.Page:
        index = "share_linked" if self.by == "tokens" else "share_listed"
        page = paging.page(rows(Share), self._query(), [(self.by, -1), ("_id", 1)], cursor, size, hint=index)
        shares = [share | {"object_id": share.get("members", [share["subject"]])[0]} for share in page.items]
        return paging.Page(shares if self.raw else _as_approved(shares), page.cursor)

    def _page(self, cursor: str | None, size: int) -> paging.Page:
        page = self._shares(cursor, size)
        shares = page.items
        objects = objects_by_id(shares, {"data": False, "mentions": False})
        items = [s | {"stored": objects[s["object_id"]], "quoted": s["tokens"] - s["listed"]} for s in shares]
        return paging.Page(items, page.cursor)


def _as_approved(shares: list[Doc]) -> list[Doc]:
    """A group takes its members' place once it is summarised, and loses it as soon as it is undone."""
    key_of = {id: group_key(g["members"]) for id, g in groups_of(s["object_id"] for s in shares).items()}
    query = {"_id": {"$in": [f"{periods.ALL}/{key}" for key in key_of.values()]}}
    done = {share["subject"] for share in rows(Share).find(query, ["subject"])} if key_of else set()
    standing_for = {id: key for id, key in key_of.items() if key in done}
    return [s for s in shares if s["subject"] == standing_for.get(s["object_id"], s["object_id"])]
