"""What we read of t.me's pages and of the Bot API's answers."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    kind: Literal["channel", "group", "user", "bot"]
    # As its holder writes it. An invite has none.
    handle: str | None
    title: str
    description: str
    links: tuple[str, ...]
    verified: bool
    # Subscribers, members or a bot's monthly users.
    size: int | None
    online: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Preview:
    """One page of a channel's history."""

    restricted: bool = False
    chat_id: str | None = None
    created_at: datetime | None = None
    has_posts: bool = False
    has_later_page: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    chat_name: str
    chat_id: str | None
    number: str
    author_url: str | None
    text: str
    links: tuple[str, ...]
    published_at: datetime
    views: int | None
    reactions: int | None
    signature: str | None
    forwarded_from: str | None
    origin_url: str | None


class View(BaseModel):
    """A message's `data-view`, decoded."""

    minus_chat_id: int = Field(alias="c", lt=0)


class BotChat(BaseModel):
    id: int
    type: str
    username: str | None = None


class GetChat(BaseModel):
    result: BotChat


class Bot(BaseModel):
    is_bot: Literal[True]


class GetMe(BaseModel):
    result: Bot


class RetryParameters(BaseModel):
    retry_after: float | None = None


class BotFailure(BaseModel):
    error_code: int
    description: str
    parameters: RetryParameters = RetryParameters()
