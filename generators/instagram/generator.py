"""Instagram: profiles and posts for credits, share links for none."""

from generators import router
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.graph import Bundle, chain
from generators.contract.objects import Object
from generators.contract.target import Target
from generators.instagram import mapping
from generators.instagram.client import Client
from generators.instagram.fields import PROMISES
from generators.share_links import lead_of, link_provider
from generators.transport.executor import Executor
from generators.transport.provider import Provider

LINKS = link_provider("instagram_links")


class InstagramGenerator(Generator):
    platform = "instagram"
    label = "Instagram"
    kinds = {
        "instagram_profile": Kind("the account", calls=1, credits=1),
        "instagram_post": Kind("the post or reel and its author", calls=2, credits=2),
        "instagram_share": Kind("whatever it leads to", calls=1),
    }
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {self._client.provider: f"{mapping.HOME}/instagram/", LINKS: None}

    def provider_for(self, source_type: str) -> Provider:
        return LINKS if source_type == "instagram_share" else self._client.provider

    def is_hop(self, target: Target) -> bool:
        return target.source_type == "instagram_share"

    async def generate(self, target: Target, url: str) -> Answer:
        if self.is_hop(target):
            return lead_of(await self.executor.request(LINKS, url, follow=False), self.platform)
        if target.source_type == "instagram_profile":
            return alone(await self._client.profiles.named(target.source_key))
        post = await self._client.post(target.source_key)
        if isinstance(post, Absent):
            return post
        author = await self._client.profiles.author(post.owner.id, post.owner.username)
        return chain(Bundle(creator=author, content=mapping.post(post)))

    async def reread(self, known: Known) -> Object | Absent:
        if known.kind == "account":
            return await self._client.profiles.keyed(known.platform_key, known.handle)
        # The shortcode in a post's URL is its id in other digits.
        target = router.classify(known.url).target
        assert target
        post = await self._client.post(target.source_key)
        return post if isinstance(post, Absent) else mapping.post(post)


GENERATOR = InstagramGenerator
