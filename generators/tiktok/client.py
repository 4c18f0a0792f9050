"""The TikTok calls of ScrapeCreators."""

from generators.contract.absences import NO_SUCH_ACCOUNT, NO_SUCH_POST
from generators.contract.errors import blocked, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.profiles import Profiles
from generators.scrapecreators import Envelope, ScrapeCreators
from generators.tiktok import mapping, replies
from generators.transport.executor import Executor
from generators.transport.reply import Reply

NO_SOUND = Absent("not_found", "no_such_sound")


class Client(ScrapeCreators):
    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self.profiles = Profiles(
            by_handle=lambda handle: self._profile(handle=handle),
            by_key=lambda key: self._profile(user_id=key),
            seconds=executor.config.reuse_seconds,
        )

    async def post(self, id: str, handle: str | None) -> replies.Post | Absent:
        reply = await self.get("/v2/tiktok/video", url=mapping.post_url(handle, id))
        body = reply.read(replies.PostReply)
        post = body.aweme_detail
        if post is None:
            return _absence(reply, body, NO_SUCH_POST)
        if post.aweme_id != id:
            raise unreadable("another_post")
        if post.status and post.status.is_delete:
            return Absent("not_found", "deleted_post")
        if post.status and post.status.private_status:
            raise blocked("private_post")
        return post

    async def sound(self, id: str) -> replies.Sound | Absent:
        reply = await self.get("/v1/tiktok/song", clipId=id)
        body = reply.read(replies.SoundReply)
        return body.music_info or _absence(reply, body, NO_SOUND)

    async def _profile(self, **params: str) -> Account | Absent:
        reply = await self.get("/v1/tiktok/profile", **params)
        body = reply.read(replies.ProfileReply)
        if body.user is None:
            return _absence(reply, body, NO_SUCH_ACCOUNT)
        if body.stats is None:
            raise unreadable("changed_shape")
        return mapping.account(body.user, body.stats)


def _absence(reply: Reply, body: Envelope, missing: Absent) -> Absent:
    """A 404 that says nothing in the provider's own envelope may come from anything on the way."""
    said_so = body.error == "not_found" or (reply.status == 404 and body.message)
    return body.absence(missing if said_so else None)
