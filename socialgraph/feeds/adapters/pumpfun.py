"""pump.fun's newest coins, from the website's own back end."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from pydantic import BaseModel

from generators.transport.config import Config
from generators.transport.executor import Params
from generators.transport.provider import Provider
from socialgraph.feeds.entries import Entries, Text, page_of, token_of
from socialgraph.feeds.feed import BadSource, Feed, Page, Row, Visit
from socialgraph.intake.listing import ListedText

PAGE_SIZE = 70
LAST_OFFSET = 1000
GRADUATED = "graduated"
# A coin can appear in the list a while after it was made.
LATE = timedelta(minutes=10)

PROVIDER = Provider(
    name="pumpfun", origin="https://frontend-api-v3.pump.fun", pace="1/2 seconds", page_cap=16, robots=True
)


class Coin(BaseModel):
    mint: str
    chain_id: str | int | None = None
    name: Text = ""
    symbol: Text = ""
    created_timestamp: object = None
    twitter: Text = ""
    telegram: Text = ""
    website: Text = ""


def read(coin: Coin) -> list[Row]:
    urls = [ListedText(coin.twitter, "x"), ListedText(coin.telegram, "telegram"), ListedText(coin.website)]
    chain = coin.chain_id or "solana"
    return [Row(token_of(chain, coin.mint, coin.name, coin.symbol, urls, coin.created_timestamp))]


class PumpFun(Feed):
    name = "pumpfun"
    label = "pump.fun"
    standing = "unofficial"
    gives = "The newest coins launched there, up to 1,070."
    every = timedelta(seconds=60)
    keyword_hint = "“graduated” reads only coins that reached an open pool."

    def provider(self, config: Config) -> Provider:
        return PROVIDER

    def keyword(self, text: str) -> str:
        if text != GRADUATED:
            raise BadSource(f"pump.fun's only keyword is “{GRADUATED}”.")
        return text

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        def params_of(number: int) -> Params:
            params: dict[str, str | int] = {"offset": min(number * PAGE_SIZE, LAST_OFFSET)}
            params |= {"limit": PAGE_SIZE, "sort": "created_timestamp", "order": "DESC"}
            return params | {"includeNsfw": "true"} | ({"complete": "true"} if visit.keyword else {})

        seen: set[str] = set()
        times: list[datetime] = []
        async for reply in visit.executor.pages(visit.provider, "/coins", params_of):
            page = page_of(reply.read(Entries).root, Coin, read)
            yield page
            keys = {row.dedup_key for row in page.rows}
            times += [row.token.launched_at for row in page.rows if row.token.launched_at]
            caught_up = keys & visit.known or _spans(times, visit.since)
            # A late graduate enters in the middle of the list, so graduates are read to the end.
            if keys <= seen or (caught_up and not visit.keyword):
                return
            seen |= keys


def _spans(times: list[datetime], since: datetime | None) -> bool:
    return bool(since and times and times[0] > since > times[-1] + LATE)
