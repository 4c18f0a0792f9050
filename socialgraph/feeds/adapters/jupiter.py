"""Jupiter's newest Solana tokens, by the time of their first pool."""

import time
from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import timedelta

from pydantic import AliasPath, BaseModel, Field

from generators.contract.errors import Code, ExternalFetchError
from generators.transport.config import Config
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from socialgraph.feeds.entries import Entries, Text, page_of, token_of
from socialgraph.feeds.feed import Feed, Page, Row, Visit
from socialgraph.intake.listing import ListedText


def judge(reply: Reply) -> None:
    if reply.status in (401, 403):
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)
    reset = reply.headers.get("x-ratelimit-reset", "")
    if reply.status == 429 and reset.isdecimal():
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=max(float(reset) - time.time(), 0))


PROVIDER = Provider(name="jupiter", origin="https://api.jup.ag", pace="1/2 seconds", judge=judge, timeout=8)


class Mint(BaseModel):
    id: str
    name: Text = ""
    symbol: Text = ""
    createdAt: object = None
    pooled_at: object = Field(None, validation_alias=AliasPath("firstPool", "createdAt"))
    website: Text = ""
    twitter: Text = ""
    telegram: Text = ""
    discord: Text = ""
    instagram: Text = ""
    tiktok: Text = ""
    otherUrl: Text = ""


def read(mint: Mint) -> list[Row]:
    urls: list[ListedText | str] = [mint.website, ListedText(mint.twitter, "x")]
    urls += [ListedText(getattr(mint, name), name) for name in ("telegram", "discord", "instagram", "tiktok")]
    urls.append(mint.otherUrl)
    return [Row(token_of("solana", mint.id, mint.name, mint.symbol, urls, mint.createdAt or mint.pooled_at))]


class Jupiter(Feed):
    name = "jupiter"
    label = "Jupiter"
    gives = "The 30 newest Solana tokens that have a pool."
    every = timedelta(seconds=10)

    def provider(self, config: Config) -> Provider:
        key = config.key("JUPITER_KEY")
        return replace(PROVIDER, pace="1/second", headers={"x-api-key": key}) if key else PROVIDER

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        yield page_of((await visit.get("/tokens/v2/recent")).read(Entries).root, Mint, read)
