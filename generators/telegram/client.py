"""The public pages at t.me, which need no key."""

from dataclasses import replace

from generators.contract.generator import Absent
from generators.telegram import pages
from generators.telegram.replies import Card, Message, Preview
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.sharing import Shared

ORIGIN = "https://t.me"
PAGES = Provider(name="telegram", origin=ORIGIN, pace="1/second", speaks_json=False)
# A page of history holds twenty messages.
FIRST_PAGE = {"before": 21}


class Pages:
    """Names are in lower case; an invite's hash keeps its case and has a plus before it."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.cards = Shared(self._card, executor.config.reuse_seconds)
        self.previews = Shared(self._preview, executor.config.reuse_seconds)
        self.messages = Shared(self._message, executor.config.reuse_seconds, size=5_000)

    async def _card(self, name: str) -> Card | Absent:
        return pages.card((await self._executor.request(PAGES, f"/{name}")).body)

    async def _preview(self, name: str) -> Preview:
        """The oldest page gives the id, as any would, and also dates the channel."""
        reply = await self._executor.request(PAGES, f"/s/{name}", FIRST_PAGE)
        if reply.location:
            return Preview(restricted=True)
        oldest = pages.preview(reply.body)
        if oldest.has_posts or (oldest.chat_id and not oldest.has_later_page):
            return oldest
        newest = pages.preview((await self._executor.request(PAGES, f"/s/{name}")).body)
        return replace(newest, created_at=oldest.created_at)

    async def _message(self, place: str) -> Message | Absent:
        return pages.message((await self._executor.request(PAGES, f"/{place}", {"embed": 1})).body)
