from datetime import datetime

from pydantic import Field

from socialgraph.api.shapes.common import Page, Shape, TokenName
from socialgraph.api.shapes.tokens import UrlBrief


class Problem(Shape):
    kind: str
    provider: str | None
    text: str


class Collectors(Shape):
    alive: int
    seen_at: datetime | None


class Queue(Shape):
    length: int
    exact: bool
    oldest_at: datetime | None
    oldest_platform: str | None


class PausedBy(Shape):
    by: str
    since: datetime


class Platform(Shape):
    name: str
    paused: PausedBy | None


class Pause(Shape):
    reason: str
    since: datetime
    until: datetime


class Spend(Shape):
    dollars: float
    budget: float
    spent: bool


class Hour(Shape):
    hour: datetime
    statuses: dict[str, int]


class ResultCount(Shape):
    platform: str
    status: str
    cause: str | None
    hour: int = Field(description="How many in this hour.")
    day: int = Field(description="How many in the last 24.")


class Provider(Shape):
    name: str
    platforms: list[str]
    pace: str
    calls_today: int
    missing: list[str] = Field(description="The settings without which it is not called.")
    pause: Pause | None
    spend: Spend | None = Field(description="Today's, for a paid provider.")
    last_success_at: datetime | None
    last_failure_at: datetime | None
    last_failure: str | None
    hours: list[Hour]
    results: list[ResultCount]


class UrlCount(Shape):
    platform: str | None
    status: str
    cause: str | None
    count: int


class ShapeCount(Shape):
    shape: str
    count: int


class Totals(Shape):
    taken_at: datetime | None
    urls: list[UrlCount]
    shapes: list[ShapeCount] = Field(description="The commonest among unsupported URLs.")


class Health(Shape):
    at: datetime
    problems: list[Problem] = Field(description="Empty when all is well.")
    collectors: Collectors
    queue: Queue
    platforms: list[Platform]
    providers: list[Provider]
    totals: Totals


class TokenUrl(UrlBrief):
    token: TokenName


class UrlPage(Page):
    items: list[TokenUrl]
