"""The Instagram calls of ScrapeCreators. Only `message` tells a missing profile from a closed one."""

from generators.contract.absences import NO_SUCH_POST
from generators.contract.errors import unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.instagram import mapping, replies
from generators.profiles import Profiles
from generators.scrapecreators import ScrapeCreators
from generators.transport.executor import Executor


class Client(ScrapeCreators):
    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self.profiles = Profiles(self._profile, self._handle_of, executor.config.reuse_seconds)

    async def post(self, shortcode: str) -> replies.Post | Absent:
        reply = await self.get("/v1/instagram/post", url=mapping.post_url(shortcode))
        body = reply.read(replies.PostReply)
        if body.post is None:
            return body.absence(NO_SUCH_POST if (reply.status, body.error) == (404, "not_found") else None)
        if not body.post.shortcode.startswith(shortcode):
            raise unreadable("another_post")
        return body.post

    async def _profile(self, handle: str) -> Account | Absent:
        body = (await self.get("/v1/instagram/profile", handle=handle)).read(replies.ProfileReply)
        return mapping.account(body.user) if body.user else body.absence()

    async def _handle_of(self, id: str) -> str | Absent:
        body = (await self.get("/v1/instagram/basic-profile", userId=id)).read(replies.BasicProfileReply)
        return body.username or body.absence()
