"""Accounts and posts, from whichever provider can be used now, each fetched once."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from generators.contract.absences import NO_SUCH_ACCOUNT, NO_SUCH_POST
from generators.contract.errors import Code, Deferred, ExternalFetchError, Skip, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.transport.executor import Executor
from generators.transport.sharing import Shared
from generators.x.fxtwitter.client import FxTwitter
from generators.x.objects import Named, Post
from generators.x.twitterapi.client import ACCOUNT_CREDITS, TwitterApi

T = TypeVar("T")
Source = FxTwitter | TwitterApi


class Reader:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.free = FxTwitter(executor)
        self.paid = TwitterApi(executor)
        seconds = executor.config.reuse_seconds
        # By lower-case handle, and by `id:` and the id.
        self.accounts = Shared(self._fetch_account, seconds, size=50_000)
        self.posts = Shared(self._fetch_post, seconds, size=10_000)

    def source(self) -> Source:
        return self.paid if self._executor.usable(self.paid.provider, ACCOUNT_CREDITS) else self.free

    async def account_of(self, named: Named) -> Account | Absent:
        """The account with this id, and never another that has taken its handle."""
        answer = await self.accounts.get(f"id:{named.id}")
        if answer != NO_SUCH_ACCOUNT or not named.handle or self.source() is self.free:
            return answer
        # A paid batch does not say why it left an account out. Asking by handle does.
        holder = await self.accounts.get(named.handle.lower())
        return holder if isinstance(holder, Absent) or holder.platform_key == named.id else answer

    async def _fetch_account(self, key: str) -> Account | Absent:
        answer = await self._ask(lambda source: source.account(key))
        if isinstance(answer, Account):
            if key not in _keys(answer):
                raise unreadable("another_account")
            self._keep(answer)
        return answer

    async def _fetch_post(self, id: str) -> Post | Absent:
        answer = await self._ask(lambda source: source.post(id))
        # A paid batch does not say why it left a post out, and a status should not depend on who was asked.
        if answer == NO_SUCH_POST and self.source() is self.paid:
            answer = await self.free.why_missing(id) or answer
        post: object = answer
        while isinstance(post, Post):
            if isinstance(post.author, Account):
                self._keep(post.author)
            post = post.original
        return answer

    def _keep(self, account: Account) -> None:
        for key in _keys(account):
            self.accounts.put(key, account)

    async def _ask(self, call: Callable[[Source], Awaitable[T]]) -> T:
        if self.source() is self.paid:
            try:
                return await call(self.paid)
            except (Skip, Deferred):
                pass
            except ExternalFetchError as error:
                if error.code is not Code.CREDIT_EXHAUSTED:
                    raise
        return await call(self.free)


def _keys(account: Account) -> tuple[str, str]:
    return f"id:{account.platform_key}", (account.handle or "").lower()
