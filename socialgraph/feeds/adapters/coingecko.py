"""CoinGecko's list of all coins, on the free plan. Links cost one call a coin."""

from collections.abc import AsyncIterator
from dataclasses import replace
from urllib.parse import quote

from pydantic import AliasPath, BaseModel, Field

from generators.contract.errors import Code, ExternalFetchError
from generators.transport.config import Config
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from socialgraph.feeds.entries import Entries, Text, Texts, handle, page_of, token_of
from socialgraph.feeds.feed import Feed, Page, Row, Visit
from socialgraph.intake.checking import BadToken
from socialgraph.intake.listing import ListedText

KEY = "COINGECKO_KEY"
MONTH_SPENT = 10006
KEY_REFUSED = {10002, 10005, 10010, 10011}
LINKS_ONLY = dict.fromkeys(
    ("localization", "tickers", "market_data", "community_data", "developer_data"), "false"
)


class Status(BaseModel):
    error_code: int = 0
    error_message: Text = ""


class Failure(Status):
    status: Status | None = None


def judge(reply: Reply) -> None:
    if reply.status < 400 or not (failure := reply.peek(Failure)):
        return
    status = failure.status if failure.status and not failure.error_code else failure
    if status.error_code == MONTH_SPENT or "calls limit" in status.error_message.lower():
        raise ExternalFetchError(Code.QUOTA_EXHAUSTED)
    if status.error_code in KEY_REFUSED or reply.status == 401:
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)


PROVIDER = Provider(
    name="coingecko",
    origin="https://api.coingecko.com",
    pace="1/12 seconds",
    judge=judge,
    timeout=60,
    max_bytes=32_000_000,
)


class Coin(BaseModel):
    id: str = Field(pattern=r"^[^\x00]{1,200}$")
    name: Text = ""
    symbol: Text = ""
    platforms: dict[str, Text] | None = None


class Links(BaseModel):
    homepage: Texts = []
    chat_url: Texts = []
    announcement_url: Texts = []
    official_forum_url: Texts = []
    subreddit_url: Text = ""
    github: Texts = Field([], validation_alias=AliasPath("repos_url", "github"))
    twitter_screen_name: Text = ""
    telegram_channel_identifier: Text = ""
    facebook_username: Text = ""


class Detail(BaseModel):
    links: Links


def listed(links: Links) -> list[ListedText]:
    urls = [*links.homepage, *links.chat_url, *links.announcement_url, *links.official_forum_url]
    urls += links.github
    # A coin with no subreddit has Reddit's front page there.
    if not links.subreddit_url.rstrip("/").endswith("reddit.com"):
        urls.append(links.subreddit_url)
    # Left bare, a name such as `some.coin` would be read as a website.
    if name := links.facebook_username.strip():
        urls.append(name if "facebook.com" in name else f"https://www.facebook.com/{name}")
    handles = handle(links.twitter_screen_name, "x"), handle(links.telegram_channel_identifier, "telegram")
    return [*map(ListedText, urls), *handles]


class CoinGecko(Feed):
    name = "coingecko"
    label = "CoinGecko"
    gives = "Every active coin. Links follow at the free plan's pace, new coins first."

    def provider(self, config: Config) -> Provider:
        key = config.key(KEY)
        return replace(PROVIDER, pace="1/2 seconds", headers={"x-cg-demo-api-key": key}) if key else PROVIDER

    def daily_calls(self, config: Config) -> int:
        # A key allows 10,000 a month. Without one, this is what the pace fits into a run.
        return 300 if config.key(KEY) else 120

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        reply = await visit.get("/api/v3/coins/list", {"include_platform": "true"})
        refused = 0

        def read(coin: Coin) -> list[Row]:
            """A token for each chain. A native coin has none."""
            nonlocal refused
            found = []
            for chain, address in (coin.platforms or {}).items():
                try:
                    found.append(Row(token_of(chain, address, coin.name, coin.symbol), True, coin.id))
                except BadToken:
                    refused += bool(address)
            return found

        page = page_of(reply.read(Entries).root, Coin, read)
        page.unreadable += refused
        yield page

    async def links(self, visit: Visit, detail_key: str) -> list[ListedText] | None:
        provider = replace(visit.provider, answers=frozenset({404}))
        path = f"/api/v3/coins/{quote(detail_key, safe='')}"
        reply = await visit.executor.request(provider, path, LINKS_ONLY)
        return None if reply.status == 404 else listed(reply.read(Detail).links)
