"""The one request executor. Every outbound request, a generator's or a feed's, passes through `request`."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable, Mapping
from itertools import count
from typing import Self
from urllib.parse import urlencode

import ada_url
import httpx
from limits.storage import Storage

from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip, unreadable
from generators.transport.config import Config
from generators.transport.gate import PACE, Gate
from generators.transport.guard import check_url
from generators.transport.meter import current_meter
from generators.transport.pacer import Pacer
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from generators.transport.robots import Robots
from generators.transport.wire import Wire

FIRST_BACKOFF = 0.2
LONGEST_WAIT_IN_PLACE = 5.0

Params = Mapping[str, str | int]


class Executor:
    """Belongs to one event loop. Use it as an async context manager."""

    def __init__(self, config: Config, gate: Gate | None = None, pace_storage: Storage | None = None) -> None:
        self.config = config
        self.gate = gate or Gate()
        self._wire = Wire(config.upstream)
        self._pacer = Pacer(config.pacing, pace_storage)
        self.robots = Robots(self.request)
        self._slots: dict[str, asyncio.Semaphore] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._wire.close()

    def check(self, provider: Provider, credits: int = 0) -> None:
        """Raise what a call would raise before going out: switched off, no key, spent or paused."""
        if provider.paid and not self.config.paid:
            raise Skip("skipped_paid", "paid_off")
        if provider.needs and (missing := self.config.missing(provider.needs)):
            if provider.paid or len(missing) < len(provider.needs):
                raise ExternalFetchError(Code.CREDENTIAL_MISSING, missing[0])
            raise Skip("skipped_no_key", f"no_key:{missing[0]}")
        self.gate.check(provider, credits)

    def usable(self, provider: Provider, credits: int = 0) -> bool:
        try:
            self.check(provider, credits)
        except (Skip, Deferred, ExternalFetchError):
            return False
        return True

    async def request(
        self,
        provider: Provider,
        path: str,
        params: Params | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        form: Params | None = None,
        credits: int = 0,
        follow: bool = True,
    ) -> Reply:
        """GET, or POST `form`. `path` is a whole URL if the provider has no origin.

        Returns a 2xx, one of the provider's `answers`, or a redirect that was not to be followed.
        """
        self.check(provider, credits)
        url = (provider.origin or "") + path + (f"?{urlencode(params, safe=',')}" if params else "")
        sent = {"User-Agent": provider.user_agent, **provider.headers, **(headers or {})}
        body = None
        if form is not None:
            body = urlencode(form).encode()
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        for _ in range(provider.redirects + 1):
            parsed = _parse(url)
            if not provider.trusted:
                check_url(parsed)
            if provider.robots:
                await self.robots.check(provider, parsed)
            reply = await self._with_retries(provider, parsed, sent, body, credits)
            if not (follow and provider.redirects and reply.location):
                return reply
            url = destination(reply)
            if provider.origin and not url.startswith(provider.origin + "/"):
                raise unreadable("redirect_to_another_host")
        raise unreadable("redirect_loop")

    async def pages(
        self, provider: Provider, path: str, params_of: Callable[[int], Params]
    ) -> AsyncIterator[Reply]:
        """Pages 0, 1, 2 and so on, until the caller stops or the provider's page cap is reached."""
        for page in range(provider.page_cap):
            yield await self.request(provider, path, params_of(page))

    async def _with_retries(
        self, provider: Provider, url: httpx.URL, headers: Mapping[str, str], body: bytes | None, credits: int
    ) -> Reply:
        key = provider.name if provider.origin else f"{provider.name}/{url.raw_host.decode()}"
        failure = None
        for tries in count():
            try:
                return await self._call(provider, key, url, headers, body, credits)
            except Deferred:
                # A call that has already failed has a result, and it is that failure.
                if failure:
                    raise failure from None
                raise
            except ExternalFetchError as error:
                failure = error
            if failure.retry_after and failure.passing:
                self._pacer.hold(key, min(failure.retry_after, 3600))
            if not failure.passing or tries == provider.retries:
                break
            if (failure.retry_after or 0) > LONGEST_WAIT_IN_PLACE:
                break
            await asyncio.sleep(FIRST_BACKOFF * 2**tries * random.uniform(0.5, 1))
        assert failure
        raise failure

    async def _call(
        self,
        provider: Provider,
        key: str,
        url: httpx.URL,
        headers: Mapping[str, str],
        body: bytes | None,
        credits: int,
    ) -> Reply:
        self.gate.check(provider, credits)
        try:
            await self._pacer.wait(provider, key)
        except Deferred as wait:
            if provider.origin and not self.gate.pause_of(provider):
                self.gate.pause(provider, PACE, wait.seconds)
            raise
        if provider.name not in self._slots:
            self._slots[provider.name] = asyncio.Semaphore(provider.in_flight)
        async with self._slots[provider.name]:
            admitted = await self.gate.admit(provider, credits)
            meter = current_meter()
            meter.attempted = True
            meter.calls += 1
            meter.credits += credits
            meter.dollars += credits * provider.credit_price
            try:
                reply = await self._wire.exchange(provider, "POST" if body else "GET", url, headers, body)
                _judge(provider, reply)
            except ExternalFetchError as error:
                self.gate.report(provider, str(url), admitted, error)
                raise
        self.gate.report(provider, reply.url, admitted, None)
        return reply


def destination(reply: Reply) -> str:
    """The absolute URL that a redirect leads to."""
    try:
        return ada_url.join_url(reply.url, reply.location or "")
    except ValueError:
        raise unreadable("bad_redirect") from None


def _parse(url: str) -> httpx.URL:
    try:
        return httpx.URL(url.partition("#")[0])
    except (httpx.InvalidURL, ValueError):
        raise unreadable("url_cannot_be_requested") from None


def _judge(provider: Provider, reply: Reply) -> None:
    if provider.judge:
        provider.judge(reply)
    if reply.location:
        return
    if not (200 <= reply.status < 300 or reply.status in provider.answers):
        raise reply.failure(keyed=bool(provider.needs))
    if provider.speaks_json and not reply.body.lstrip().startswith((b"{", b"[")):
        raise unreadable("not_json")
