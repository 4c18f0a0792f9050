"""GitHub's REST API: its policy, its error table and its calls."""

import time

from generators.contract.errors import Code, ExternalFetchError, blocked
from generators.contract.objects import Account
from generators.github import mapping
from generators.github.mapping import Work
from generators.github.replies import Failure, Gist, Owner, Repository, User
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.reply import Model, Reply
from generators.transport.sharing import Shared

SHORTEST_UNSTATED_WAIT = 60
BLOCK_CAUSES = {"dmca": "dmca_takedown", "tos": "terms_of_service_block"}


def policy(token: str) -> Provider:
    headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
    return Provider(
        name="github",
        origin="https://api.github.com",
        # 4,800 of a token's 5,000 an hour, spread out so that no burst meets the secondary limits.
        pace="20/15 seconds" if token else "60/hour",
        in_flight=20,
        headers=headers | ({"Authorization": f"Bearer {token}"} if token else {}),
        judge=judge,
        answers=frozenset({404}),
        redirects=3,
        # A gist comes with up to a megabyte of each file.
        max_bytes=10_000_000,
    )


def judge(reply: Reply) -> None:
    if reply.status not in (401, 403, 429, 451):
        return
    failure = reply.peek(Failure) or Failure(message="")
    message = failure.message.lower()
    if failure.block:
        raise blocked(BLOCK_CAUSES.get(failure.block.reason, "access_blocked"))
    if reply.status == 401 or "account was suspended" in message:
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)
    spent = reply.headers.get("x-ratelimit-remaining") == "0"
    wait = reply.retry_after
    if reply.status == 429 or spent or wait is not None or "rate limit" in message or "abuse" in message:
        reset = reply.headers.get("x-ratelimit-reset", "")
        if wait is None:
            wait = max(int(reset) - time.time(), 1) if spent and reset.isdecimal() else SHORTEST_UNSTATED_WAIT
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=wait)


def path_of(platform_key: str) -> str:
    """Where a repository or a gist is read by id."""
    kind, _, id = platform_key.partition(":")
    return f"/gists/{id}" if kind == "gist" else f"/repositories/{id}"


class Client:
    """Each call takes an API path, and gives None where GitHub says that there is no such thing."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.provider = policy(executor.config.key("GITHUB_TOKEN"))
        self.accounts = Shared(self.read_account, executor.config.reuse_seconds, size=5_000)
        self.works = Shared(self.read_work, executor.config.reuse_seconds, size=1_000)

    async def owner(self, nested: Owner) -> Account | None:
        """By login, to share the call with the owner's own URL; by id if the login has changed hands."""
        account = await self.accounts.get(f"/users/{nested.login.lower()}")
        if account and account.platform_key == str(nested.id):
            return account
        return await self.accounts.get(f"/user/{nested.id}")

    async def read_account(self, path: str) -> Account | None:
        user = await self._read(path, User)
        return mapping.account(user) if user else None

    async def read_work(self, path: str) -> Work | None:
        if path.startswith("/gists/"):
            gist = await self._read(path, Gist)
            return mapping.gist(gist) if gist else None
        repository = await self._read(path, Repository)
        if repository and repository.private:
            raise blocked("private_repository")
        return mapping.repository(repository) if repository else None

    async def _read(self, path: str, model: type[Model]) -> Model | None:
        reply = await self._executor.request(self.provider, path)
        if reply.status == 404:
            reply.read(Failure)  # Only GitHub's own 404 is its word.
            return None
        return reply.read(model)
