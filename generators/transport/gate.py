"""Decides whether a provider may be called now. One that is down is paused and probed, not hammered."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace

from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip
from generators.transport.pacer import MAX_WAIT
from generators.transport.provider import Provider

# This many different URLs failing with no success between them is an outage.
OUTAGE_URLS = 25
FIRST_PAUSE = {
    Code.UPSTREAM_UNAVAILABLE: 30,
    Code.CREDENTIAL_REJECTED: 300,
    Code.CREDIT_EXHAUSTED: 900,
    Code.QUOTA_EXHAUSTED: 1800,
}
LONGEST_PAUSE = 3600
LONGEST_RETRY_AFTER = 86_400
PACE = "pace"


@dataclass(frozen=True, slots=True)
class Pause:
    # An error code, or PACE.
    reason: str
    since: float
    until: float

    @property
    def probed(self) -> bool:
        """Whether it ends only when a single trial call has worked, rather than by the clock."""
        return self.reason in FIRST_PAUSE


class Gate:
    """Keeps its state in memory and has no budget. The collector shares both through the database."""

    def __init__(self) -> None:
        self.pauses: dict[str, Pause] = {}
        self._failing: defaultdict[str, set[str]] = defaultdict(set)

    def pause_of(self, provider: Provider) -> Pause | None:
        """The pause in force, or the one whose probe is due."""
        pause = self.pauses.get(provider.name)
        return pause if pause and (pause.probed or pause.until > time.time()) else None

    def check(self, provider: Provider, credits: int) -> None:
        """Raise what a call would raise if it were admitted now."""
        pause = self.pause_of(provider)
        if pause and pause.until > time.time():
            if pause.reason == Code.CREDIT_EXHAUSTED:
                raise Skip("skipped_paid", pause.reason)
            raise Deferred(provider.name, pause.until - time.time())

    async def admit(self, provider: Provider, credits: int) -> float:
        """Let one call through, as the probe if one is due. Returns the time, which `report` takes back."""
        self.check(provider, credits)
        now = time.time()
        if pause := self.pause_of(provider):
            self.set_pause(provider, replace(pause, until=now + provider.timeout + 1))
        return now

    def report(self, provider: Provider, url: str, admitted: float, error: ExternalFetchError | None) -> None:
        if provider.origin is None:
            return
        pause = self.pause_of(provider)
        if pause and admitted < pause.since:
            return  # It was already on its way, and says nothing new.
        if error is None or error.code is Code.TARGET_BLOCKED:
            self._failing.pop(provider.name, None)
            if pause and pause.probed:
                self.set_pause(provider, None)
        elif error.retry_after and error.retry_after > MAX_WAIT:
            self.pause(provider, Code.RATE_LIMITED if error.passing else error.code, error.retry_after)
        elif error.code in FIRST_PAUSE and error.code is not Code.UPSTREAM_UNAVAILABLE:
            self._pause_longer(provider, error.code)
        else:
            self._failing[provider.name].add(url)
            if pause or len(self._failing[provider.name]) >= OUTAGE_URLS:
                self._pause_longer(provider, Code.UPSTREAM_UNAVAILABLE)

    def pause(self, provider: Provider, reason: str, seconds: float) -> None:
        now = time.time()
        earlier = self.pause_of(provider)
        since = earlier.since if earlier and earlier.reason == reason else now
        self.set_pause(provider, Pause(str(reason), since, now + min(seconds, LONGEST_RETRY_AFTER)))
        self._failing.pop(provider.name, None)

    def set_pause(self, provider: Provider, pause: Pause | None) -> None:
        if pause:
            self.pauses[provider.name] = pause
        else:
            self.pauses.pop(provider.name, None)

    def _pause_longer(self, provider: Provider, code: Code) -> None:
        """Each failed probe waits as long again as the trouble has lasted."""
        pause = self.pause_of(provider)
        lasted = time.time() - pause.since if pause else 0
        self.pause(provider, code, min(max(FIRST_PAUSE[code], lasted), LONGEST_PAUSE))
