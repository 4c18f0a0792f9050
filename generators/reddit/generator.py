"""Reddit: posts with their crosspost chains, comments, subreddits, users and share links."""

import asyncio
from dataclasses import replace
from urllib.parse import urlsplit

from generators.contract.absences import NO_SUCH_POST
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, Retention, alone
from generators.contract.graph import Bundle, follow
from generators.contract.objects import Account, Object
from generators.contract.target import Target
from generators.reddit import mapping, replies
from generators.reddit.client import Client, Written
from generators.reddit.fields import PROMISES
from generators.reddit.oauth import API, LINKS
from generators.share_links import DEAD, lead_of
from generators.transport.executor import Executor
from generators.transport.provider import Provider

_MISSING = {"t3": NO_SUCH_POST, "t1": Absent("not_found", "no_such_comment")}

# A crosspost's original: nested whole, or only named.
Original = Written | str


class RedditGenerator(Generator):
    platform = "reddit"
    label = "Reddit"
    kinds = {
        "reddit_post": Kind("the post, its author and subreddit, and what it crossposts", calls=3),
        "reddit_comment": Kind("the comment, its author and subreddit", calls=3),
        "reddit_subreddit": Kind("the subreddit", calls=1),
        "reddit_user": Kind("the account", calls=1),
        "reddit_share": Kind("whatever it leads to", calls=1),
    }
    promises = PROMISES
    retention = Retention(erase_deleted=True)

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {API: f"{mapping.HOME}/r/redditdev/", LINKS: None}

    def provider_for(self, source_type: str) -> Provider:
        return LINKS if source_type == "reddit_share" else API

    def is_hop(self, target: Target) -> bool:
        return target.source_type == "reddit_share"

    async def generate(self, target: Target, url: str) -> Answer:
        self.executor.check(self.provider_for(target.source_type))
        key = target.source_key
        match target.source_type:
            case "reddit_share":
                reply = await self._client.session.get(LINKS, f"/{key}")
                # A subreddit's form for a new post is not what anyone shared.
                if urlsplit(reply.location or "").path.rstrip("/").split("/")[3:] == ["submit"]:
                    return DEAD
                return lead_of(reply, self.platform)
            case "reddit_user":
                return alone(await self._client.profiles.named(key))
            case "reddit_subreddit" if key.startswith("u_"):
                return alone(await self._client.profiles.named(key.removeprefix("u_")))
            case "reddit_subreddit":
                return alone(await self._client.subreddit_named(key))
            case "reddit_comment":
                return await self._written(f"t1_{key}")
            case _:
                return await self._written(f"t3_{key}")

    async def reread(self, known: Known) -> Object | Absent:
        key = known.platform_key
        if known.kind == "account":
            return await self._client.profiles.keyed(key, known.handle)
        if known.kind == "venue":
            return await self._client.subreddit(key, known.handle)
        written = await self._client.written(key)
        if written is None:
            return _MISSING[key[:2]]
        if mapping.is_deleted(written):
            return Absent("not_found", "deleted_by_author")
        return mapping.content(written)

    async def _written(self, key: str) -> Answer:
        root = await self._client.written(key)
        if root is None:
            return _MISSING[key[:2]]
        posts = [root]

        async def step(original: Original) -> tuple[Bundle, Original | None] | None:
            post = await self._client.written(original) if isinstance(original, str) else original
            if post is None or mapping.is_deleted(post):
                return None
            posts.append(post)
            return Bundle(content=mapping.content(post)), _original_of(post)

        graph = await follow(Bundle(content=mapping.content(root)), _original_of(root), step)
        # Filled side by side, so that a chain's subreddits share one call.
        return replace(graph, bundles=tuple(await asyncio.gather(*map(self._filled, graph.bundles, posts))))

    async def _filled(self, bundle: Bundle, written: Written) -> Bundle:
        author, venue = await asyncio.gather(self._author(written), self._client.venue_of(written))
        return replace(bundle, creator=author, venue=venue)

    async def _author(self, written: Written) -> Account | None:
        if written.author == mapping.DELETED:
            return None
        return await self._client.profiles.author(written.author_fullname, written.author)


def _original_of(written: Written) -> Original | None:
    """Only a crosspost has one: a comment's post is no parent (R-2)."""
    if not isinstance(written, replies.Post):
        return None
    return written.crosspost_parent_list[0] if written.crosspost_parent_list else written.crosspost_parent


GENERATOR = RedditGenerator
