"""A provider's compliance policy, which the executor enforces."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import limits

from generators.transport.reply import Reply

PRODUCT, VERSION = "socialgraph", "0.1"
USER_AGENT = f"{PRODUCT}/{VERSION}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Provider:
    # Pace, pauses and budget are kept by name, so platforms that share a balance share a name.
    name: str
    # Where paths are sent. Without one, callers give whole URLs, and pace and failures count per host.
    origin: str | None
    # As `limits` writes it: "1/second", "60/hour".
    pace: str
    in_flight: int = 256
    user_agent: str = USER_AGENT
    # Sent to `origin` alone, so keys belong here.
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    # The settings (config.KEYS) without which it cannot be called.
    needs: tuple[str, ...] = ()
    # Dollars a credit. Above zero it is a paid provider.
    credit_price: float = 0
    # Raises for the failures that this provider spells in its own way. Runs before the common mapping.
    judge: Callable[[Reply], None] | None = None
    # Statuses beside 2xx that the caller reads as an answer.
    answers: frozenset[int] = frozenset()
    speaks_json: bool = True
    # A body that is neither HTML nor text, such as a video, is left unread.
    pages_only: bool = False
    timeout: float = 15
    retries: int = 3
    redirects: int = 0
    # After decompression. A longer JSON body is an error; a longer page is cut and read that far.
    max_bytes: int = 2_000_000
    robots: bool = False
    page_cap: int = 1
    # How many look-ups one call can serve.
    batch: int = 1
    # The operator chose the origin, so it may be on a private network.
    trusted: bool = False

    @property
    def paid(self) -> bool:
        return self.credit_price > 0

    @cached_property
    def limit(self) -> limits.RateLimitItem:
        return limits.parse(self.pace)

    @cached_property
    def interval(self) -> float:
        """The mean seconds between calls at full pace."""
        return self.limit.get_expiry() / self.limit.amount
