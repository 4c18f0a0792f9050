"""The three kinds of object. The constructors hold R-7, R-9 and R-12."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from generators.contract.errors import BrokenContract
from generators.contract.text import normal_forms, tidy

ObjectKind = Literal["account", "venue", "content"]


@dataclass(frozen=True, slots=True)
class Mention:
    platform_key: str
    handle: str | None

    def __post_init__(self) -> None:
        _require_key(self.platform_key)


@dataclass(frozen=True, slots=True, kw_only=True)
class _Object:
    kind: ClassVar[ObjectKind]
    text_fields: ClassVar[tuple[str, ...]]

    platform: str
    platform_key: str
    url: str
    # Given as found; kept as distinct normal forms.
    outbound_urls: Sequence[str | None]
    # Both are filled through the TypedDicts that the generator's `Promise` names.
    metrics: Mapping[str, object]
    data: Mapping[str, object]

    def __post_init__(self) -> None:
        _require_key(self.platform_key)
        object.__setattr__(self, "outbound_urls", normal_forms(self.outbound_urls))
        for name in self.text_fields:
            object.__setattr__(self, name, tidy(getattr(self, name)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Account(_Object):
    kind = "account"
    text_fields = ("handle", "name", "bio")
    subtype: ClassVar[None] = None

    handle: str | None
    name: str | None
    bio: str | None
    created_at: datetime | None
    private: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Venue(_Object):
    kind = "venue"
    text_fields = ("handle", "title", "description")

    subtype: str
    handle: str | None
    title: str | None
    description: str | None
    created_at: datetime | None
    creator: Account | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Content(_Object):
    kind = "content"
    text_fields = ("title", "text")

    subtype: str
    title: str | None
    text: str | None
    published_at: datetime | None
    mentions: tuple[Mention, ...] = ()


Object = Account | Venue | Content


def _require_key(key: object) -> None:
    if not isinstance(key, str) or not key.strip():
        raise BrokenContract("R-7", "a platform_key is non-empty text")
