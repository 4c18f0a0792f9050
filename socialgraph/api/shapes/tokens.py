from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, field_validator

from generators.contract.results import STATUSES
from socialgraph.api.asking import Id, one_of
from socialgraph.api.shapes.common import Fact, Kind, ObjectBrief, OwnId, Page, Shape, TokenName
from socialgraph.explorer.flags import FLAGS

Outcome = Literal["created", "updated", "unchanged"]


class Signals(Shape):
    """Of listed objects alone, with reviewers' decisions left out."""

    earlier: int = Field(default=0, description="Tokens that listed one of its objects before it, up to 100.")
    flags: list[Annotated[str, one_of(FLAGS)]] = []


class UrlBrief(Shape):
    raw: str = Field(description="As it was typed.")
    url: str | None = Field(description="Its normal form.")
    platform: str | None
    source_type: str
    status: Annotated[str, one_of(STATUSES)]
    cause: str | None
    attempts: int
    last_attempt_at: datetime | None = None
    next_attempt_at: datetime | None = None


class TokenRow(TokenName):
    tracking: Literal["watched", "discovered"]
    signals: Signals = Signals()
    social_urls: list[UrlBrief]


class TokenPage(Page):
    items: list[TokenRow]


class Origin(Shape):
    name: str
    since: datetime
    dropped_at: datetime | None


class Result(Shape):
    at: datetime
    status: str
    cause: str | None
    root_id: Id | None


class ListedUrl(UrlBrief):
    waiting: bool = Field(description="A result is on its way.")
    origins: list[Origin]
    listed: list[ObjectBrief] = Field(description="Its objects at depth 0.")
    quoted: list[ObjectBrief] = Field(description="Those reached through a quote.")
    earlier: list[ObjectBrief] = Field(description="Those it gave once and gives no longer.")
    history: list[Result] = Field(description="Each change of status or object, newest first.")

    @field_validator("listed", "quoted", "earlier", mode="before")
    @classmethod
    def _objects_of(cls, links: list[dict[str, object]]) -> list[object]:
        return [link["stored"] for link in links]


class Section(Shape):
    """The facts about one object, or about one listed URL that gave none."""

    listed: bool
    facts: list[Fact]
    object: Kind | None = None
    object_id: Id | None = None
    platform: str | None = None
    label: str | None = None
    read_at: datetime | None = None
    raw: str | None = Field(None, description="The listed URL, where there is no object.")


class Token(TokenName):
    tracking: Literal["watched", "discovered"]
    settled: bool = Field(description="Every URL has its result, and the signals follow from them.")
    signals: Signals = Signals()
    answer: list[Section] = Field(description="The signals in full, as at the top of the token's page.")
    social_urls: list[ListedUrl]


class AddedToken(Token):
    outcome: Outcome


class AddedRow(Shape):
    outcome: Literal[Outcome, "refused"]
    token_id: Id | None = None
    reason: str | None = Field(None, description="Why it was refused.")


class AddedRows(Shape):
    results: list[AddedRow] = Field(description="One for each token given, in order.")


class Link(Shape):
    id: OwnId
    token_id: Id
    object: Kind
    object_id: Id
    platform: str
    subtype: str | None
    link_depth: int
    entry_url: str
    observation_id: Id
    observed_at: datetime
    handle: str | None
    hand_over: bool


class LinkPage(Page):
    items: list[Link]
