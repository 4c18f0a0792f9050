"""The feeds there are. A new one is an adapter and an entry here."""

from socialgraph.feeds.adapters import coingecko, dexscreener, geckoterminal, jupiter, pumpfun, tokenlist
from socialgraph.feeds.feed import Feed

FEEDS: dict[str, Feed] = {
    feed.name: feed
    for feed in (
        dexscreener.DexScreener(),
        geckoterminal.GeckoTerminal(),
        jupiter.Jupiter(),
        pumpfun.PumpFun(),
        coingecko.CoinGecko(),
        tokenlist.TokenList(),
    )
}
