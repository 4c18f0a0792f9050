from functools import partial

from pydantic import BaseModel

from generators.contract.absences import NO_SUCH_ACCOUNT, NO_SUCH_POST, SUSPENDED
from generators.contract.errors import Code, Deferred, ExternalFetchError, blocked, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.transport.executor import Executor
from generators.transport.gate import FIRST_PAUSE
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from generators.x.fxtwitter import mapping
from generators.x.fxtwitter.canary import Canary
from generators.x.fxtwitter.replies import NoStatus, NoUser, Refusal, StatusReply, UserReply
from generators.x.objects import Post

# X's first account and its first post.
KNOWN_HANDLE = "jack"
KNOWN_POST = "20"


def _judge(reply: Reply) -> None:
    if reply.status in (401, 404) and not reply.peek(Refusal):
        raise reply.failure(keyed=False)


class FxTwitter:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        own_server = executor.config.fxtwitter_url
        self.provider = Provider(
            name="fxtwitter",
            origin=own_server or "https://api.fxtwitter.com",
            trusted=bool(own_server),
            # It allows 1,000 a minute.
            pace="16/second",
            judge=_judge,
            answers=frozenset({401, 404}),
        )
        self._accounts = Canary(partial(self._expect, f"/2/profile/{KNOWN_HANDLE}", UserReply))
        self._posts = Canary(partial(self._expect, f"/2/status/{KNOWN_POST}", StatusReply))

    async def account(self, key: str) -> Account | Absent:
        """`key` is a handle, or `id:` and an id."""
        with self._accounts.asking() as asked_at:
            reply = await self._executor.request(self.provider, f"/2/profile/{key}")
        if reply.status == 200:
            account = mapping.account(reply.read(UserReply).user)
            self._accounts.found(asked_at)
            return account
        refusal = reply.read(NoUser)
        if refusal.reason == "suspended":
            return SUSPENDED
        if refusal.message.lower() != "user not found":
            raise unreadable("changed_shape")
        await self._accounts.vouch()
        return NO_SUCH_ACCOUNT

    async def post(self, id: str) -> Post | Absent:
        with self._posts.asking() as asked_at:
            reply = await self._executor.request(self.provider, f"/2/status/{id}")
        if reply.status == 200:
            post = mapping.post(id, reply.read(StatusReply).status)
            self._posts.found(asked_at)
            return post
        if reason := _reason(reply):
            return reason
        await self._posts.vouch()
        return NO_SUCH_POST

    async def why_missing(self, id: str) -> Absent | None:
        """For a post that another provider has left out. None if this one gives no reason."""
        try:
            reply = await self._executor.request(self.provider, f"/2/status/{id}")
            return None if reply.status == 200 else _reason(reply)
        except Deferred:
            return None
        except ExternalFetchError as error:
            if error.code is Code.TARGET_BLOCKED:
                raise
            return None

    async def _expect(self, path: str, model: type[BaseModel]) -> None:
        reply = await self._executor.request(self.provider, path)
        if reply.status != 200:
            # The gate takes every 404 for an answer, so it cannot notice this outage by counting failures.
            outage = Code.UPSTREAM_UNAVAILABLE
            self._executor.gate.pause(self.provider, outage, FIRST_PAUSE[outage])
            raise unreadable("provider_finds_nothing")
        reply.read(model)


def _reason(reply: Reply) -> Absent | None:
    """Why a post was not given. Raises for one that is closed to us."""
    if reply.status == 401:
        raise blocked("private_post")
    tombstone = reply.read(NoStatus).status
    match tombstone.reason if tombstone else None:
        case "private":
            raise blocked("private_post")
        case "blocked":
            raise blocked("hidden_by_author")
        case "suspended":
            return Absent("suspended", "author_suspended")
        case "deleted":
            return Absent("not_found", "post_deleted")
    return None
