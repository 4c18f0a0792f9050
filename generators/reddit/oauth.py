"""Reddit's providers, and the bearer token that every call carries."""

import time
from base64 import b64encode
from dataclasses import replace

from generators.contract.errors import Code, ExternalFetchError, blocked
from generators.reddit import replies
from generators.reddit.mapping import HOME
from generators.transport.executor import Executor, Params
from generators.transport.provider import PRODUCT, VERSION, Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Shared

CREDENTIALS = ("REDDIT_CLIENT_ID", "REDDIT_CLIENT_SECRET")
RENEW_EARLY = 60
_CLOSED = {reason: f"{reason}_subreddit" for reason in ("private", "quarantined", "gated")}


def _judge_limit(reply: Reply) -> None:
    reset = reply.headers.get("x-ratelimit-reset", "")
    spent = reply.headers.get("x-ratelimit-remaining") in ("0", "0.0")
    if reply.status == 429 and spent and reset.isdecimal() and not reply.retry_after:
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=int(reset))


def _judge(reply: Reply) -> None:
    _judge_limit(reply)
    if "insufficient_scope" in reply.headers.get("www-authenticate", ""):
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED, "insufficient_scope")
    if reply.status == 451:
        raise blocked("taken_down")
    # A 403 that is a page comes from a network filter, and is about us.
    if reply.status == 403 and (failure := reply.peek(replies.Failure)):
        raise blocked(_CLOSED.get(failure.reason or "", "forbidden"))


def _judge_token(reply: Reply) -> None:
    _judge_limit(reply)
    if reply.status in (200, 400) and reply.peek(replies.Failure):
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)


API = Provider(
    name="reddit",
    origin="https://oauth.reddit.com",
    pace="100/minute",
    user_agent=f"server:{PRODUCT}:v{VERSION}",
    needs=CREDENTIALS,
    judge=_judge,
    answers=frozenset({404}),
    # A hundred posts, each with its text twice.
    max_bytes=16_000_000,
    batch=100,
)
# It shares the API's name, so that a refused secret pauses every call.
TOKENS = replace(API, origin=HOME, judge=_judge_token, answers=frozenset(), batch=1)
# It has its own name, so that a filter on the public host does not pause the API.
LINKS = replace(API, name="reddit_links", origin=HOME, pace="30/minute", speaks_json=False, batch=1)


class _TokenRefused(Exception):
    """A first 401, which only asks for a new token. It passes the executor's retries and its gate."""


def _judge_first_try(reply: Reply) -> None:
    _judge(reply)
    if reply.status == 401:
        raise _TokenRefused


_FIRST_TRY = {each: replace(each, judge=_judge_first_try) for each in (API, LINKS)}


class Session:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        owner = executor.config.reddit_username
        self._signed = {"User-Agent": f"{API.user_agent} (by /u/{owner})"} if owner else {}
        self._token = ""
        self._good_until = 0.0
        self._renewal: Shared[None, None] = Shared(self._renew, seconds=0)

    async def get(self, provider: Provider, path: str, params: Params | None = None) -> Reply:
        token = await self._current()
        try:
            return await self._send(_FIRST_TRY[provider], path, params, token)
        except _TokenRefused:
            # Another call may have renewed it meanwhile.
            if token is self._token:
                self._good_until = 0
        return await self._send(provider, path, params, await self._current())

    async def _send(self, provider: Provider, path: str, params: Params | None, token: str) -> Reply:
        headers = {"Authorization": f"bearer {token}", **self._signed}
        params = {**(params or {}), "raw_json": 1}
        return await self._executor.request(provider, path, params, headers=headers, follow=False)

    async def _current(self) -> str:
        if time.time() >= self._good_until:
            await self._renewal.get(None)
        return self._token

    async def _renew(self, _: None) -> None:
        basic = b64encode(":".join(map(self._executor.config.key, CREDENTIALS)).encode()).decode()
        reply = await self._executor.request(
            TOKENS,
            "/api/v1/access_token",
            headers={"Authorization": f"Basic {basic}", **self._signed},
            form={"grant_type": "client_credentials"},
        )
        token = reply.read(replies.Token)
        self._token = token.access_token
        self._good_until = time.time() + token.expires_in - RENEW_EARLY
