"""The fields that we read from version 2 of FxTwitter's API."""

from typing import Literal

from pydantic import BaseModel, Field

from generators.x.times import Id, Time


class Website(BaseModel):
    url: str | None = None


class Verification(BaseModel):
    type: str | None = None


class User(BaseModel):
    id: Id
    screen_name: str = Field(min_length=1)
    name: str
    description: str
    joined: Time
    protected: bool
    location: str | None = None
    website: Website | None = None
    verification: Verification | None = None
    followers: int | None = None
    following: int | None = None
    statuses: int | None = None
    likes: int | None = None
    media_count: int | None = None


class Facet(BaseModel):
    type: str
    id: str | None = None
    original: str | None = None
    replacement: str | None = None


class RawText(BaseModel):
    facets: list[Facet]


class ReplyingTo(BaseModel):
    status: str | None = None


class Reposter(BaseModel):
    id: Id
    screen_name: str | None = None


class Tombstone(BaseModel):
    type: Literal["tombstone"]
    reason: Literal["deleted", "suspended", "private", "blocked", "unavailable"]
    id: Id | None = None


class Status(BaseModel):
    id: Id
    text: str
    raw_text: RawText
    created_timestamp: Time
    author: User
    replying_to: ReplyingTo | None = None
    reposted_by: Reposter | None = None
    quote: "Status | Tombstone | None" = Field(None, union_mode="left_to_right")
    likes: int | None = None
    reposts: int | None = None
    replies: int | None = None
    quotes: int | None = None
    bookmarks: int | None = None
    views: int | None = None


class UserReply(BaseModel):
    user: User


class StatusReply(BaseModel):
    status: Status


class Refusal(BaseModel):
    """A 401 or 404 that is about the target. One that is about our request has no `code`."""

    code: Literal[401, 404]


class NoUser(BaseModel):
    code: Literal[404]
    message: str
    reason: str | None = None


class NoStatus(BaseModel):
    code: Literal[404]
    status: Tombstone | None
