"""DexScreener's newest profiles. They have no name or time, which come from each token's pairs."""

from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import timedelta
from urllib.parse import quote

from pydantic import BaseModel

from generators.contract.errors import Deferred, ExternalFetchError, unreadable
from generators.transport.config import Config
from generators.transport.provider import Provider
from socialgraph.feeds.entries import Entries, Text, page_of, token_of
from socialgraph.feeds.feed import BadSource, Feed, Page, Row, Visit
from socialgraph.feeds.merging import merged
from socialgraph.intake.listing import ListedText
from socialgraph.mongo import in_batches

PROVIDER = Provider(name="dexscreener", origin="https://api.dexscreener.com", pace="1/second", batch=30)
PATHS = {"": "/token-profiles/latest/v1", "updates": "/token-profiles/recent-updates/v1"}


class Link(BaseModel):
    url: Text = ""
    type: Text = ""
    platform: Text = ""
    handle: Text = ""

    def text(self) -> ListedText:
        named = self.type or self.platform
        return ListedText(self.url or self.handle, "x" if named == "twitter" else named or None)


class Profile(BaseModel):
    chainId: str
    tokenAddress: str
    links: list[Link] | None = None


class Info(BaseModel):
    websites: list[Link] | None = None
    socials: list[Link] | None = None


class BaseToken(BaseModel):
    address: str
    name: Text = ""
    symbol: Text = ""


class Pair(BaseModel):
    chainId: str
    baseToken: BaseToken
    pairCreatedAt: object = None
    info: Info | None = None


def read_pair(pair: Pair) -> list[Row]:
    base, info = pair.baseToken, pair.info or Info()
    urls = [link.text() for link in (info.websites or []) + (info.socials or [])]
    return [Row(token_of(pair.chainId, base.address, base.name, base.symbol, urls, pair.pairCreatedAt))]


class DexScreener(Feed):
    name = "dexscreener"
    label = "DexScreener"
    gives = "The 30 newest token profiles, on all chains."
    every = timedelta(seconds=60)
    keyword_hint = "“updates” reads edited profiles instead of new ones."

    def provider(self, config: Config) -> Provider:
        return PROVIDER

    def keyword(self, text: str) -> str:
        if text not in PATHS:
            raise BadSource("DexScreener's only keyword is “updates”.")
        return text

    async def pages(self, visit: Visit) -> AsyncIterator[Page]:
        # Pairs are asked for in the feed's own spelling, which is not always the canonical one.
        spelled: defaultdict[str, dict[str, str]] = defaultdict(dict)

        def read(profile: Profile) -> list[Row]:
            urls = [link.text() for link in profile.links or ()]
            row = Row(token_of(profile.chainId, profile.tokenAddress, urls=urls), partial=True)
            spelled[profile.chainId][row.dedup_key] = profile.tokenAddress
            return [row]

        page = page_of((await visit.get(PATHS[visit.keyword])).read(Entries).root, Profile, read)
        for chain, addresses in spelled.items():
            for keys in in_batches(addresses, PROVIDER.batch):
                try:
                    pairs = await _pairs(visit, chain, [addresses[key] for key in keys])
                except Deferred:
                    continue
                except ExternalFetchError as error:
                    page.detail_cause = str(error)
                    continue
                if pairs.unreadable:
                    page.detail_cause = str(unreadable("changed_shape"))
                page.rows = [_completed(row, pairs) if row.dedup_key in keys else row for row in page.rows]
        yield page


async def _pairs(visit: Visit, chain: str, addresses: list[str]) -> Page:
    wanted = ",".join(quote(address, safe=":") for address in addresses)
    reply = await visit.get(f"/tokens/v1/{quote(chain, safe='')}/{wanted}")
    return page_of(reply.read(Entries).root, Pair, read_pair)


def _completed(profile: Row, pairs: Page) -> Row:
    """A pair that could not be read may be this token's, and hold more of its links."""
    own = (pair.token for pair in pairs.rows if pair.dedup_key == profile.dedup_key)
    return Row(merged(profile.token, *own), partial=bool(pairs.unreadable))
