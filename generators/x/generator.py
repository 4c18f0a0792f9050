from dataclasses import replace

from generators.contract.errors import Deferred, ExternalFetchError, unreadable
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.objects import Account, Content, Object, Venue
from generators.contract.target import Target
from generators.transport.executor import Executor
from generators.transport.meter import auxiliary, current_meter
from generators.transport.provider import Provider
from generators.x import objects, short_links, trends
from generators.x.chains import chain_from
from generators.x.fields import PROMISES
from generators.x.fxtwitter.client import KNOWN_HANDLE
from generators.x.objects import Named
from generators.x.reader import Reader
from generators.x.twitterapi import mapping
from generators.x.twitterapi.client import ACCOUNT_CREDITS, COMMUNITY_CREDITS, POST_CREDITS


class XGenerator(Generator):
    platform = "x"
    label = "X"
    promises = PROMISES
    kinds = {
        "x_profile": Kind("the account", 1, ACCOUNT_CREDITS),
        "x_tweet": Kind(
            "the post, its author, and what it quotes or reposts", 1, POST_CREDITS + ACCOUNT_CREDITS
        ),
        "x_community": Kind("the community and its founder", 2, COMMUNITY_CREDITS + ACCOUNT_CREDITS),
        "x_tweet_search": Kind("the search text", 0),
        "x_intent": Kind("the suggested text", 0),
        "x_trending": Kind("the trend's time, and its title if that can be read", 1),
        "x_short_link": Kind("whatever it leads to", 1),
    }

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._reader = Reader(executor)
        known = f"https://x.com/{KNOWN_HANDLE}"
        self.providers = {
            self._reader.free.provider: known,
            self._reader.paid.provider: known,
            trends.PAGE_READER: lambda: trends.probe(executor),
            short_links.T_CO: None,
        }

    def provider_for(self, source_type: str) -> Provider | None:
        match source_type:
            case "x_profile" | "x_tweet":
                return self._reader.source().provider
            case "x_community":
                return self._reader.paid.provider
            case "x_short_link":
                return short_links.T_CO
        # A trend never waits for the page reader.
        return None

    def is_hop(self, target: Target) -> bool:
        return target.source_type == "x_short_link"

    async def generate(self, target: Target, url: str) -> Answer:
        key = target.source_key
        match target.source_type:
            case "x_profile":
                return alone(await self._reader.accounts.get(key))
            case "x_tweet":
                post = await self._reader.posts.get(key)
                return post if isinstance(post, Absent) else await chain_from(self._reader, post)
            case "x_community":
                return alone(await self._community(key))
            case "x_trending":
                return alone(await self._trend(key))
            case "x_tweet_search":
                return alone(objects.search(key))
            case "x_intent":
                return alone(objects.intent(key))
        return await short_links.hop(self.executor, key)

    async def reread(self, known: Known) -> Object | Absent:
        key = known.platform_key
        if known.kind == "account":
            return await self._reader.account_of(Named(key, known.handle))
        if known.kind == "venue":
            return await self._community(key)
        if key.startswith(objects.TEXT):
            raise unreadable("never_refreshed")
        if key.startswith(objects.TREND):
            # Here a failure is raised: a trend without a title would replace the stored one.
            id = key.removeprefix(objects.TREND)
            return objects.trend(id, await trends.title_of(self.executor, id))
        post = await self._reader.posts.get(key)
        return post if isinstance(post, Absent) else post.content

    async def _community(self, id: str) -> Venue | Absent:
        community = await self._reader.paid.community(id)
        if community is None:
            return Absent("not_found", "no_such_community")
        founder = None
        if community.creator and community.creator.id:
            founder = await auxiliary(self._reader.account_of(Named(community.creator.id, None)))
        return replace(mapping.venue(community), creator=founder if isinstance(founder, Account) else None)

    async def _trend(self, id: str) -> Content:
        try:
            return objects.trend(id, await trends.title_of(self.executor, id))
        except (ExternalFetchError, Deferred):
            current_meter().gap = True
            return objects.trend(id, None)


GENERATOR = XGenerator
