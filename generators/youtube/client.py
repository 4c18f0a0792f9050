"""YouTube's Data API: its policy, its error table and its calls."""

from collections.abc import Callable
from typing import TypeVar

from generators.contract.errors import Code, ExternalFetchError, unreadable
from generators.contract.objects import Account
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Batched, Shared
from generators.youtube import mapping
from generators.youtube.mapping import Published
from generators.youtube.replies import Channel, Failure, Page, Upload, Whole

BATCH = 50
KEPT = 5_000
PARTS = {
    "videos": "snippet,statistics,contentDetails,status",
    "playlists": "snippet,contentDetails,status",
    "channels": "snippet,statistics",
}
QUOTA_REASONS = {"quotaExceeded", "dailyLimitExceeded"}
RATE_REASONS = {"rateLimitExceeded", "userRateLimitExceeded"}
KEY_REASONS = {"keyInvalid", "keyExpired", "accessNotConfigured", "forbidden", "SERVICE_DISABLED"}

Mapped = TypeVar("Mapped")


def policy(key: str) -> Provider:
    return Provider(
        name="youtube",
        origin="https://www.googleapis.com",
        pace="10/second",
        headers={"X-Goog-Api-Key": key},
        needs=("YOUTUBE_KEY",),
        judge=judge,
        batch=BATCH,
    )


def judge(reply: Reply) -> None:
    """No failure of this API is about the target, so none is `blocked`."""
    if reply.status < 400 or not (failure := reply.peek(Failure)):
        return
    error = failure.error
    reasons = {each.reason for each in (*error.errors, *error.details)}
    message = error.message.lower()
    daily = any("/d/" in detail.metadata.get("quota_unit", "") for detail in error.details)
    if daily or reasons & QUOTA_REASONS or "daily limit exceeded" in message:
        raise ExternalFetchError(Code.QUOTA_EXHAUSTED)
    if reasons & RATE_REASONS:
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=reply.retry_after)
    about_key = any(reason.startswith("API_KEY_") for reason in reasons) or message.startswith("api key")
    if about_key or reasons & KEY_REASONS:
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)


class Client:
    """The batches always call; `channels` and `uploads` reuse answers. None is "no such thing"."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.provider = policy(executor.config.key("YOUTUBE_KEY"))
        self.channel_batch = self._batched("channels", Channel, mapping.channel)
        self.upload_batches: dict[str, Batched[str, Published]] = {
            "video": self._batched("videos", Upload, mapping.video),
            "playlist": self._batched("playlists", Upload, mapping.playlist),
        }
        seconds = executor.config.reuse_seconds
        # By id, `@handle` or `user/name`.
        self.channels = Shared(self._channel, seconds, KEPT)
        self.uploads = {name: Shared(batch.get, seconds, KEPT) for name, batch in self.upload_batches.items()}

    async def _channel(self, key: str) -> Account | None:
        if key.startswith("@"):
            account = await self._named_channel("forHandle", key)
        elif key.startswith("user/"):
            account = await self._named_channel("forUsername", key.removeprefix("user/"))
        else:
            account = await self.channel_batch.get(key)
        if account:
            self.channels.put(account.platform_key, account)
            if account.handle:
                self.channels.put(f"@{account.handle.lower()}", account)
        return account

    async def _named_channel(self, selector: str, name: str) -> Account | None:
        found = await self._list("channels", Channel, mapping.channel, {selector: name})
        account = next(iter(found.values()), None)
        if isinstance(account, Exception):
            raise account
        return account

    def _batched(
        self, resource: str, model: type[Whole], convert: Callable[[Whole], Mapped]
    ) -> Batched[str, Mapped]:
        return Batched(lambda ids: self._list(resource, model, convert, {"id": ",".join(ids)}), BATCH)

    async def _list(
        self, resource: str, model: type[Whole], convert: Callable[[Whole], Mapped], selector: dict[str, str]
    ) -> dict[str, Mapped | Exception]:
        params = {"part": PARTS[resource], "maxResults": str(BATCH), **selector}
        reply = await self._executor.request(self.provider, f"/youtube/v3/{resource}", params)
        return {
            item.id: convert(item) if isinstance(item, model) else unreadable("changed_shape")
            for item in reply.read(Page[model]).items  # type: ignore[valid-type]
        }
