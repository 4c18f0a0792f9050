"""robots.txt by RFC 9309: a 2xx is obeyed, a 4xx allows everything, and a failure allows nothing."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache, lru_cache

import httpx
from protego import Protego

from generators.contract.errors import blocked
from generators.transport.provider import PRODUCT, Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Shared

KEPT_SECONDS = 86_400
KEPT_ORIGINS = 20_000
MAX_BYTES = 512_000
MAX_REDIRECTS = 5


class Robots:
    def __init__(self, get: Callable[[Provider, str], Awaitable[Reply]]) -> None:
        self._get = get
        self._rules = Shared(self._fetch, KEPT_SECONDS, KEPT_ORIGINS, answers=False)

    async def check(self, provider: Provider, url: httpx.URL) -> None:
        rules = await self._rules.get((provider, f"{url.scheme}://{url.netloc.decode()}"))
        if rules and not rules.can_fetch(str(url), PRODUCT):
            raise blocked("robots")

    async def _fetch(self, site: tuple[Provider, str]) -> Protego | None:
        reply = await self._get(_reader(site[0]), f"{site[1]}/robots.txt")
        return _parse(reply.body) if reply.status < 300 else None


@cache
def _reader(provider: Provider) -> Provider:
    return replace(
        provider,
        origin=None,
        headers={},
        robots=False,
        judge=None,
        answers=frozenset(range(300, 500)) - {429},
        speaks_json=False,
        pages_only=False,
        redirects=MAX_REDIRECTS,
        max_bytes=MAX_BYTES,
    )


@lru_cache(maxsize=64)
def _parse(body: bytes) -> Protego:
    """Sites made with one builder serve one file, and then share its parsed rules."""
    return Protego.parse(body.decode("utf-8-sig", "replace"))
