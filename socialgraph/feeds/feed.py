"""What an adapter declares and gives. It never touches the database."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from generators.transport.config import Config
from generators.transport.executor import Executor, Params
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from socialgraph.intake.listing import ListedText, NewToken


class BadSource(ValueError):
    """Its message is a reason fit to show."""


class Row(NamedTuple):
    token: NewToken
    # Some of its links may be unread, so it drops none that were listed before.
    partial: bool = False
    # What `Feed.links` takes, where links cost a call each.
    detail_key: str | None = None

    @property
    def dedup_key(self) -> str:
        return f"{self.token.chain}:{self.token.address}"


@dataclass
class Page:
    rows: list[Row] = field(default_factory=list)
    # Entries that name no token we could store.
    unreadable: int = 0
    detail_cause: str | None = None


@dataclass(frozen=True)
class Visit:
    executor: Executor
    provider: Provider
    keyword: str
    # When the last successful run began, and its newest dedup keys.
    since: datetime | None
    known: frozenset[str]

    async def get(self, path: str, params: Params | None = None) -> Reply:
        return await self.executor.request(self.provider, path, params)


class Feed(ABC):
    name: str
    label: str
    standing = "official"
    gives: str
    # How often a rolling window is polled. None for a full list, which is read daily.
    every: timedelta | None = None
    # What a keyword means here. Without a hint the feed takes none.
    keyword_hint = ""

    @abstractmethod
    def provider(self, config: Config) -> Provider: ...

    @abstractmethod
    def pages(self, visit: Visit) -> AsyncIterator[Page]: ...

    def keyword(self, text: str) -> str:
        """The keyword as stored, for a text that is not blank."""
        raise BadSource(f"{self.label} takes no keyword.")

    def daily_calls(self, config: Config) -> int:
        """No call to `links` is made once the provider has had this many in a day."""
        return 0

    async def links(self, visit: Visit, detail_key: str) -> list[ListedText] | None:
        """The links of the rows that carry this key. None if the feed does not know it."""
        return None
