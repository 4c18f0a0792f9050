import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ValidationError

from generators.contract.absences import NO_SUCH_ACCOUNT, NO_SUCH_POST
from generators.contract.errors import Code, ExternalFetchError, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Batched
from generators.x.objects import Post
from generators.x.twitterapi import mapping
from generators.x.twitterapi.replies import BatchReply, Community, CommunityReply, Failure, Tweet, UserReply

KEY = "TWITTERAPI_KEY"
POST_CREDITS, ACCOUNT_CREDITS, BULK_ACCOUNT_CREDITS, COMMUNITY_CREDITS = 15, 18, 10, 20
POSTS_A_CALL, ACCOUNTS_A_CALL = 50, 100

_NOT_FOUND = re.compile(r"(?:user|community) not found\.?", re.IGNORECASE)

T = TypeVar("T")


def _failure(reply: Reply) -> Failure | None:
    return reply.peek(Failure) if reply.status == 200 and b'"error"' in reply.body else None


def _judge(reply: Reply) -> None:
    if reply.status == 403 and b"API key required" in reply.body:
        raise ExternalFetchError(Code.CREDENTIAL_MISSING)
    if (failure := _failure(reply)) and not _NOT_FOUND.fullmatch(failure.msg or ""):
        raise unreadable("provider_error")


class TwitterApi:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.provider = Provider(
            name="twitterapi",
            origin="https://api.twitterapi.io",
            # Allowed while the balance is 10,000 credits (ten cents) or more.
            pace="10/second",
            headers={"X-API-Key": executor.config.key(KEY)},
            needs=(KEY,),
            credit_price=1 / 100_000,
            judge=_judge,
            timeout=30,
            max_bytes=8_000_000,
            batch=POSTS_A_CALL,
        )
        self._posts = Batched(self._fetch_posts, POSTS_A_CALL)
        self._accounts = Batched(self._fetch_accounts, ACCOUNTS_A_CALL)

    async def account(self, key: str) -> Account | Absent:
        """`key` is a handle, or `id:` and an id."""
        if key.startswith("id:"):
            return await self._accounts.get(key.removeprefix("id:")) or NO_SUCH_ACCOUNT
        reply = await self._get("/user/info", {"userName": key}, ACCOUNT_CREDITS)
        return NO_SUCH_ACCOUNT if _failure(reply) else mapping.account(reply.read(UserReply).data)

    async def post(self, id: str) -> Post | Absent:
        return await self._posts.get(id) or NO_SUCH_POST

    async def community(self, id: str) -> Community | None:
        reply = await self._get("/community/info", {"community_id": id}, COMMUNITY_CREDITS)
        return None if _failure(reply) else reply.read(CommunityReply).community_info

    async def _fetch_posts(self, ids: list[str]) -> dict[str, Post | Exception]:
        reply = await self._get("/tweets", {"tweet_ids": ",".join(ids)}, POST_CREDITS * len(ids))
        return _by_id(ids, reply, lambda item: mapping.post(Tweet.model_validate(item)))

    async def _fetch_accounts(self, ids: list[str]) -> dict[str, Account | Absent | Exception]:
        each = BULK_ACCOUNT_CREDITS if len(ids) == ACCOUNTS_A_CALL else ACCOUNT_CREDITS
        reply = await self._get("/user/batch_info_by_ids", {"userIds": ",".join(ids)}, each * len(ids))
        return _by_id(ids, reply, lambda item: mapping.account(UserReply.model_validate({"data": item}).data))

    async def _get(self, path: str, params: dict[str, str], credits: int) -> Reply:
        return await self._executor.request(self.provider, f"/twitter{path}", params, credits=credits)


def _by_id(ids: list[str], reply: Reply, read: Callable[[dict[str, Any]], T]) -> dict[str, T | Exception]:
    """An id that is left out is missing, unless some item could be its answer in a shape we do not know."""
    found: dict[str, T | Exception] = {}
    doubt: dict[str, T | Exception] = {}
    for item in reply.read(BatchReply).items:
        id = item.get("id")
        if id not in ids:
            if not item.get("unavailable"):
                doubt = dict.fromkeys(ids, unreadable("changed_shape"))
                continue
            if len(ids) > 1:
                continue
            id = ids[0]
        try:
            found[str(id)] = read(item)
        except ValidationError:
            found[str(id)] = unreadable("changed_shape")
        except ExternalFetchError as error:
            found[str(id)] = error
    return doubt | found
