"""What every platform's generator declares and does."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, TypedDict

from generators.contract.graph import Bundle, Graph, chain
from generators.contract.objects import Account, Object, ObjectKind, Venue
from generators.contract.target import Target

if TYPE_CHECKING:
    from generators.transport.executor import Executor
    from generators.transport.provider import Provider


@dataclass(frozen=True, slots=True)
class Absent:
    """The provider's word that there is no object. A failure to read is raised instead."""

    status: Literal["not_found", "suspended"]
    cause: str


@dataclass(frozen=True, slots=True)
class LeadsTo:
    """Where a short link or share link goes. The URL is routed again."""

    url: str


Answer = Graph | Absent | LeadsTo
# The URL of something known to exist, whose look-up calls a provider; or a call that raises if it fails.
Probe = str | Callable[[], Awaitable[object]]


def alone(found: Object | Absent) -> Graph | Absent:
    """The answer for a URL that yields one object."""
    if isinstance(found, Absent):
        return found
    if isinstance(found, Account):
        return chain(Bundle(creator=found))
    return chain(Bundle(venue=found) if isinstance(found, Venue) else Bundle(content=found))


@dataclass(frozen=True, slots=True)
class Kind:
    """One `source_type`, for the docs and for previews of cost. Figures are for one look-up, unshared."""

    gives: str
    calls: int
    credits: int = 0


class Nothing(TypedDict):
    """The metrics or data of a subtype that has none."""


@dataclass(frozen=True, slots=True)
class Promise:
    """One subtype, with the TypedDicts that name its `metrics` and `data`."""

    kind: ObjectKind
    subtype: str | None
    metrics: type
    data: type
    # The platform publishes no id for it, so equal keys mean only "the same address".
    keyed_by_address: bool = False
    # False where the URL is the whole object, as with a search.
    refreshed: bool = True


@dataclass(frozen=True, slots=True)
class Retention:
    """What a platform's terms let us keep. Keys and links always stay."""

    keep_days: int | None = None
    erase_deleted: bool = False


@dataclass(frozen=True, slots=True)
class Known:
    """A stored object, as much of it as reading it again takes."""

    kind: ObjectKind
    platform_key: str
    subtype: str | None
    handle: str | None
    url: str


class Generator(ABC):
    """Setting one up makes no request and needs no event loop."""

    platform: ClassVar[str]
    label: ClassVar[str]
    kinds: ClassVar[Mapping[str, Kind]]
    promises: ClassVar[tuple[Promise, ...]]
    retention: ClassVar[Retention] = Retention()

    # Each provider it can call. One has no probe if nothing there is known to last, as with short links.
    providers: "Mapping[Provider, Probe | None]"

    def __init__(self, executor: "Executor") -> None:
        self.executor = executor

    @abstractmethod
    def provider_for(self, source_type: str) -> "Provider | None":
        """The provider that would take this kind's main call now; None if it needs no call."""

    @abstractmethod
    async def generate(self, target: Target, url: str) -> Answer:
        """Look one target up. `url` is the normal form of a URL that points to it."""

    @abstractmethod
    async def reread(self, known: Known) -> Object | Absent:
        """The object as it is now, by id, and never another that has taken its name."""

    def is_hop(self, target: Target) -> bool:
        """Whether `generate` may answer `LeadsTo` for this target."""
        return False
