"""The ways in which a look-up stops short of an answer."""

from collections.abc import Awaitable
from enum import StrEnum
from typing import Literal, TypeVar

T = TypeVar("T")


class Code(StrEnum):
    TARGET_BLOCKED = "target_blocked"
    UPSTREAM_UNAVAILABLE = "upstream_unavailable"
    RATE_LIMITED = "rate_limited"
    CREDIT_EXHAUSTED = "credit_exhausted"
    QUOTA_EXHAUSTED = "quota_exhausted"
    CREDENTIAL_MISSING = "credential_missing"
    CREDENTIAL_REJECTED = "credential_rejected"


class ExternalFetchError(Exception):
    """A failed call. `detail` is a few words of ours in snake case, never a provider's text or a URL."""

    def __init__(
        self, code: Code, detail: str = "", *, retry_after: float | None = None, passing: bool = False
    ) -> None:
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        # Whether the same call may well work a moment later.
        self.passing = passing or code is Code.RATE_LIMITED
        super().__init__(f"{code}:{detail}" if detail else str(code))


def blocked(detail: str) -> ExternalFetchError:
    return ExternalFetchError(Code.TARGET_BLOCKED, detail)


def unreadable(detail: str, *, passing: bool = False) -> ExternalFetchError:
    return ExternalFetchError(Code.UPSTREAM_UNAVAILABLE, detail, passing=passing)


async def unless_blocked(call: Awaitable[T]) -> T | None:
    """None for something closed to us, which a look-up can go on without. Any other failure is raised."""
    try:
        return await call
    except ExternalFetchError as error:
        if error.code is not Code.TARGET_BLOCKED:
            raise
        return None


class NoSuchHost(ExternalFetchError):
    """The name does not exist, by the word of a resolver that was shown to work."""

    def __init__(self) -> None:
        super().__init__(Code.UPSTREAM_UNAVAILABLE, "no_such_host")


class Skip(Exception):
    """The call may not be made until a key, credit or budget arrives."""

    def __init__(self, status: Literal["skipped_paid", "skipped_no_key"], cause: str) -> None:
        self.status: Literal["skipped_paid", "skipped_no_key"] = status
        self.cause = cause
        super().__init__(cause)


class Deferred(Exception):
    """The call has to wait for longer than a slot may be held. It is no result: the work goes back."""

    def __init__(self, provider: str, seconds: float) -> None:
        self.provider = provider
        self.seconds = seconds
        super().__init__(f"{provider} may be called again in {seconds:.0f} s")


class BrokenContract(Exception):
    def __init__(self, rule: str, reason: str) -> None:
        self.rule = rule
        self.reason = reason
        super().__init__(f"{rule}: {reason}")
