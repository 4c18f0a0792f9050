"""GeckoTerminal's most recently edited tokens. An edit is no launch, so it gives no launch time."""

import re
from collections.abc import AsyncIterator
from datetime import timedelta
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from generators.transport.config import Config
from generators.transport.provider import Provider
from socialgraph.feeds.entries import Text, Texts, handle, page_of, token_of
from socialgraph.feeds.feed import BadSource, Feed, Page, Row, Visit
from socialgraph.intake.listing import ListedText

# A third of the documented pace, because its 429 comes early.
PROVIDER = Provider(name="geckoterminal", origin="https://api.geckoterminal.com", pace="1/6 seconds")


class Attributes(BaseModel):
    address: str
    name: Text = ""
    symbol: Text = ""
    websites: Texts = []
    discord_url: Text = ""
    farcaster_url: Text = ""
    zora_url: Text = ""
    twitter_handle: Text = ""
    telegram_handle: Text = ""


class Entry(BaseModel):
    attributes: Attributes
    # Not from `id`, which joins network and address with a character that networks' ids contain.
    network: str = Field("", validation_alias=AliasPath("relationships", "network", "data", "id"))


class Envelope(BaseModel):
    data: list[Any]


def read(entry: Entry, network: str) -> list[Row]:
    info = entry.attributes
    urls: list[ListedText | str] = [*info.websites, info.discord_url, info.farcaster_url, info.zora_url]
    urls += [handle(info.twitter_handle, "x"), handle(info.telegram_handle, "telegram")]
    return [Row(token_of(entry.network or network, info.address, info.name, info.symbol, urls))]


class GeckoTerminal(Feed):
    name = "geckoterminal"
    label = "GeckoTerminal"
    gives = "The 100 tokens whose details were last edited."
    every = timedelta(minutes=15)
    keyword_hint = "A network's id, such as solana or eth, reads that network alone."

    def provider(self, config: Config) -> Provider:
        return PROVIDER

    def keyword(self, text: str) -> str:
        if not re.fullmatch(r"[a-z0-9_-]{1,60}", text.lower()):
            raise BadSource("GeckoTerminal's keyword is a network's id, such as solana or eth.")
        return text.lower()

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        params = {"include": "network"} | ({"network": visit.keyword} if visit.keyword else {})
        reply = await visit.get("/api/v2/tokens/info_recently_updated", params)
        yield page_of(reply.read(Envelope).data, Entry, lambda entry: read(entry, visit.keyword))
