"""TikTok: profiles, posts and sounds for credits; tags, searches and short links for none."""

from generators import router
from generators.contract.errors import unreadable
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.graph import Bundle, chain
from generators.contract.objects import Object
from generators.contract.target import Target
from generators.share_links import lead_of, link_provider
from generators.tiktok import mapping
from generators.tiktok.client import Client
from generators.tiktok.fields import PROMISES
from generators.transport.executor import Executor
from generators.transport.provider import Provider

LINKS = link_provider("tiktok_links")
_WITHOUT_A_CALL = {"tiktok_tag": mapping.tag, "tiktok_search": mapping.search}


class TikTokGenerator(Generator):
    platform = "tiktok"
    label = "TikTok"
    kinds = {
        "tiktok_profile": Kind("the account", calls=1, credits=1),
        "tiktok_post": Kind("the video or photo post and its author", calls=2, credits=2),
        "tiktok_sound": Kind("the sound, and its owner if a user made it", calls=2, credits=2),
        "tiktok_tag": Kind("the tag", calls=0),
        "tiktok_search": Kind("the search", calls=0),
        "tiktok_short_link": Kind("whatever it leads to", calls=1),
    }
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {self._client.provider: f"{mapping.HOME}/@tiktok", LINKS: None}

    def provider_for(self, source_type: str) -> Provider | None:
        if source_type in _WITHOUT_A_CALL:
            return None
        return LINKS if source_type == "tiktok_short_link" else self._client.provider

    def is_hop(self, target: Target) -> bool:
        return target.source_type == "tiktok_short_link"

    async def generate(self, target: Target, url: str) -> Answer:
        key = target.source_key
        match target.source_type:
            case "tiktok_short_link":
                return lead_of(await self.executor.request(LINKS, url, follow=False), self.platform)
            case "tiktok_profile":
                return alone(await self._client.profiles.named(key))
            case "tiktok_post":
                return await self._post(key, url)
            case "tiktok_sound":
                return await self._sound(key)
            case other:
                return alone(_WITHOUT_A_CALL[other](key))

    async def reread(self, known: Known) -> Object | Absent:
        if known.kind == "account":
            return await self._client.profiles.keyed(known.platform_key)
        id = known.platform_key.split(":", 1)[-1]
        if known.subtype in ("tag", "search"):
            return _WITHOUT_A_CALL[f"tiktok_{known.subtype}"](id)
        if known.subtype == "sound":
            sound = await self._client.sound(id)
            if not isinstance(sound, Absent) and sound.id_str != id:
                raise unreadable("another_sound")
            return sound if isinstance(sound, Absent) else mapping.sound(sound)
        post = await self._client.post(id, router.named_author(known.url))
        return post if isinstance(post, Absent) else mapping.post(post)

    async def _post(self, id: str, url: str) -> Answer:
        post = await self._client.post(id, router.named_author(url))
        if isinstance(post, Absent):
            return post
        author = await self._client.profiles.author(post.author.uid, post.author.unique_id)
        return chain(Bundle(creator=author, content=mapping.post(post)))

    async def _sound(self, id: str) -> Answer:
        sound = await self._client.sound(id)
        if isinstance(sound, Absent):
            return sound
        owner = None
        if sound.owner_id:
            owner = await self._client.profiles.author(sound.owner_id, sound.owner_handle or "")
        return chain(Bundle(creator=owner, content=mapping.sound(sound)))


GENERATOR = TikTokGenerator
