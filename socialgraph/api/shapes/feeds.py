from datetime import datetime
from typing import Literal

from pydantic import Field

from socialgraph.api.shapes.common import OwnId, Page, Shape


class Run(Shape):
    id: OwnId
    started_at: datetime
    seconds: float
    outcome: Literal["ok", "failed", "empty", "cut_short"]
    cause: str | None
    detail_cause: str | None
    seeding: bool
    gap: bool = Field(description="Listings may have come and gone since the run before.")
    counts: dict[str, int]


class RunPage(Page):
    items: list[Run]


class Source(Shape):
    id: OwnId
    feed: str
    keyword: str
    label: str
    standing: str
    enabled: bool
    state: Literal["off", "seeding", "healthy", "failing", "broken"]
    running: bool
    next_run_at: datetime
    last_success_at: datetime | None
    broken_since: datetime | None
    last_run: Run | None
    runs: int
    gaps: int
    listings: int
    closed: int
    tokens: int = Field(description="Those that it was the first to bring.")


class Feeds(Shape):
    collecting: bool = Field(description="While it is false, no feed is asked anything.")
    sources: list[Source]
