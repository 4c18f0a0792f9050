"""The tokens that link an object, in order, and how they grew."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bson import ObjectId

from socialgraph import paging
from socialgraph.explorer import limits
from socialgraph.explorer.queries import Count, Listing, to_the_end
from socialgraph.explorer.standing import END_OF_TIME, Standing, standings
from socialgraph.explorer.subjects import (
    DEPTHS,
    ORDER,
    Subject,
    in_order,
    read_ties,
    strength,
    tied_to,
    ties_between,
)
from socialgraph.models.summaries import Checkpoint
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import tokens_by_id

SHOWN = {"all": DEPTHS, "listed": [0], "quoted": [1]}
TOKEN_COLUMNS = ("token_id", "chain", "address", "name", "symbol", "launched_at", "started_at")
COLUMNS = (*TOKEN_COLUMNS, "object_id", "link_depth", "late", "handle", "entry_url", "observed_at")
POINTS = 40
DOWNLOAD_PAGE = 1000


@dataclass(frozen=True)
class Point:
    """How many tokens had started by then."""

    at: datetime
    listed: int
    tokens: int


def tokens_of(
    subject: Subject,
    show: str = "all",
    newest_first: bool = False,
    cursor: str | None = None,
    size: int = paging.PAGE_SIZE,
) -> Listing:
    """Each item is a token's strongest tie, with `token`, and as `ties` those to every member it links."""
    order = [(path, -1) for path, _ in ORDER] if newest_first else ORDER
    page = paging.page(rows(Tie), tied_to([subject], SHOWN[show]), order, cursor, size, batch_size=size + 1)
    ties = ties_between([tie["token_id"] for tie in page.items], [subject]) if subject.grouped else page.items
    by_token: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
    for tie in sorted(ties, key=strength):
        by_token[tie["token_id"]].append(tie)
    tokens = tokens_by_id(by_token)
    items = [
        tie | {"token": tokens[tie["token_id"]], "ties": by_token[tie["token_id"]]}
        for tie in in_order(ties)
        if tie["link_depth"] in SHOWN[show]
    ]
    total = {"all": subject.token_count, "listed": subject.listed_count, "quoted": subject.quoted_count}[show]
    return Listing(items[::-1] if newest_first else items, page.cursor, Count(total))


def download(subject: Subject, show: str = "all", newest_first: bool = False) -> Iterator[Doc]:
    items = to_the_end(lambda cursor: tokens_of(subject, show, newest_first, cursor, DOWNLOAD_PAGE))
    return (item["token"] | item for item in items)


def standing_of(subject: Subject) -> Standing:
    return standings([(subject, END_OF_TIME)])[subject, END_OF_TIME]


def history(subject: Subject) -> tuple[Standing, list[Point]]:
    """Its standing, and exact totals at each start time of its tokens, or at some if it is famous."""
    if subject.token_count > limits.RARE:
        whole = standing_of(subject)
        return whole, _sampled(subject, whole) if whole.exact else []
    whole, points = Standing(), {}
    for tie in read_ties([subject])[subject.key]:
        whole.add(tie)
        points[tie["started_at"]] = _point(tie["started_at"], whole)
    return whole, list(points.values())


def _sampled(subject: Subject, whole: Standing) -> list[Point]:
    numbers = {1 + (whole.checkpoints - 1) * step // POINTS for step in range(POINTS + 1)}
    query = {"_id": {"$in": [f"{subject.key}/{number}" for number in numbers]}}
    fields = ["through", "standing.listed", "standing.quoted", "standing.late"]
    checkpoints = sorted(rows(Checkpoint).find(query, fields), key=lambda checkpoint: checkpoint["through"])
    sampled = [
        _point(checkpoint["through"], Standing(**checkpoint["standing"])) for checkpoint in checkpoints
    ]
    ends = (
        rows(Tie).find_one(tied_to([subject]), ["started_at"], sort=[(path, way) for path, _ in ORDER])
        for way in (1, -1)
    )
    first, last = (tie["started_at"] for tie in ends if tie)
    return [Point(first, 0, 0), *sampled, _point(last, whole)]


def _point(at: datetime, standing: Standing) -> Point:
    return Point(at, standing.listed, standing.listed + standing.quoted + standing.late)
