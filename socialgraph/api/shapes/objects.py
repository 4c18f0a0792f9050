from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from socialgraph.api.asking import Id
from socialgraph.api.shapes.common import (
    Count,
    CountedPage,
    Fact,
    Metrics,
    ObjectBrief,
    Page,
    Shape,
    Tie,
    TokenName,
)


class Unavailable(Shape):
    status: str
    cause: str | None
    since: datetime


class Handle(Shape):
    handle: str
    first_seen_at: datetime
    last_seen_at: datetime


class Mention(Shape):
    platform_key: str
    handle: str | None


class Stored(ObjectBrief):
    outbound_urls: list[str]
    data: dict[str, Any] = Field(description="The platform's own further fields.")
    metrics_latest: Metrics | None
    unavailable: Unavailable | None
    first_seen_at: datetime
    read_at: datetime
    members: list[Id] = Field(description="Itself, with any that a reviewer approved as one with it.")
    answer: list[Fact] = Field(description="How many tokens link it, and which was first.")


class Account(Stored):
    object: Literal["account"]
    handle: str | None
    handles: list[Handle]
    name: str | None
    bio: str | None
    created_at: datetime | None
    private: bool


class Venue(Stored):
    object: Literal["venue"]
    subtype: str
    handle: str | None
    handles: list[Handle]
    title: str | None
    description: str | None
    created_at: datetime | None
    creator_id: Id | None


class Content(Stored):
    object: Literal["content"]
    subtype: str
    title: str | None
    text: str | None
    published_at: datetime | None
    mentions: list[Mention]
    creator_id: Id | None
    venue_id: Id | None
    parent_content_id: Id | None
    original: str | None = Field(
        description="Why it has no parent though it quotes: `unavailable`, `capped`."
    )


AnyObject = Annotated[Account | Venue | Content, Field(discriminator="object")]


class TiedToken(Tie):
    token: TokenName


class TiedTokenPage(CountedPage):
    items: list[TiedToken]


class TokenNamePage(CountedPage):
    items: list[TokenName]


class Post(ObjectBrief):
    title: str | None
    text: str | None
    published_at: datetime | None
    unavailable: Unavailable | None
    author: ObjectBrief | None


class PostPage(CountedPage):
    items: list[Post]


class Chain(Shape):
    contents: list[Post] = Field(description="From the content itself to the deepest original.")
    end: Literal["complete", "unavailable", "capped", "loop", "cut"]
    length: Count


class Point(Shape):
    at: datetime
    metrics: Metrics


class Series(Shape):
    points: list[Point] = Field(description="Oldest first.")
    thinned: bool = Field(description="There may be more points between these.")


class Change(Shape):
    at: datetime
    field: str
    before: Any
    after: Any


class ChangePage(Page):
    items: list[Change]
