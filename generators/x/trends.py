"""A trend's title, through a public page reader. X itself shows a trend only to those signed in."""

import asyncio
import re

from pydantic import BaseModel, Field

from generators.contract.errors import unreadable
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.x.objects import trend_url

PAGE_READER = Provider(
    name="jina",
    origin="https://r.jina.ai",
    pace="20/minute",
    headers={"Accept": "application/json"},
    # A reading takes about eight seconds.
    timeout=10,
    retries=0,
)

# What X calls the pages that it shows instead.
_NO_TITLE = re.compile(
    r"|x|x\.com|twitter|x\. it.s what.s happening|(?:log|sign) ?(?:in|up)(?: (?:to|for) (?:x|twitter))?"
    r"|explore|trending|page not found|just a moment\W*|something went wrong.*",
    re.IGNORECASE,
)


class Page(BaseModel):
    title: str
    # A 200 from the reader can wrap X's own error.
    warning: str | None = None
    status: int = Field(200, alias="httpStatus")


class Reading(BaseModel):
    data: Page


async def probe(executor: Executor) -> None:
    """No trend lasts, so the reader is tried on a page that does."""
    (await executor.request(PAGE_READER, "/https://example.com/")).read(Reading)


async def title_of(executor: Executor, id: str) -> str:
    try:
        # The provider's own timeout does not count the wait for a turn.
        async with asyncio.timeout(PAGE_READER.timeout + 1):
            reply = await executor.request(PAGE_READER, f"/{trend_url(id)}")
    except TimeoutError:
        raise unreadable("timeout") from None
    page = reply.read(Reading).data
    title = page.title.strip().removesuffix(" / X")
    if page.status >= 400 or "error" in (page.warning or "").lower() or _NO_TITLE.fullmatch(title):
        raise unreadable("no_title")
    return title
