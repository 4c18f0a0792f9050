from datetime import datetime
from typing import Literal

from pydantic import Field

from socialgraph.api.asking import Id
from socialgraph.api.shapes.common import ObjectBrief, OwnId, Page, Shape, TokenName


class Selected(Shape):
    token_ids: list[Id] | None
    statuses: list[str]
    platform: str | None
    cause: str | None
    since: datetime | None
    until: datetime | None
    url: str | None


class Move(Shape):
    before: str
    after: str
    count: int


class Job(Shape):
    id: OwnId
    asked_by: str
    asked_at: datetime
    selection: Selected
    state: Literal["queueing", "running", "cancelling", "done", "cancelled"]
    counts: dict[str, int]
    urls_left: int
    objects_left: int
    moves: list[Move] = Field(description="How many URLs went from each status to each other.")
    cancelled_by: str | None
    ended_at: datetime | None


class JobPage(Page):
    items: list[Job]


class Side(Shape):
    status: str
    cause: str | None
    root_id: Id | None


class JobUrl(Shape):
    token: TokenName
    url: str
    state: str
    before: Side
    after: Side | None
    changed: bool


class JobUrlPage(Page):
    items: list[JobUrl]


class JobObject(Shape):
    stored: ObjectBrief
    fields: list[str] = Field(description="What its refresh replaced.")


class JobObjectPage(Page):
    items: list[JobObject]


class Cost(Shape):
    name: str
    calls: int
    dollars: float


class Preview(Shape):
    urls: int
    targets: int
    refreshes: int
    skipped: int = Field(description="Targets that lack a key, or need paid calls that are off.")
    calls: int
    dollars: float
    providers: list[Cost]
    sampled: bool = Field(description="The figures are scaled up from a sample.")
