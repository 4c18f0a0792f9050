"""The Bot API, asked only for what the pages hide: a channel's id, or its name after a rename."""

from urllib.parse import quote

from generators.contract.errors import Code, ExternalFetchError, blocked, unreadable
from generators.telegram.replies import BotChat, BotFailure, GetChat, GetMe
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.reply import Reply
from generators.transport.sharing import Shared

TOKEN = "TELEGRAM_BOT_TOKEN"


def _judge(reply: Reply) -> None:
    failure = reply.peek(BotFailure) if reply.status >= 400 else None
    if failure and reply.status == 429:
        raise ExternalFetchError(Code.RATE_LIMITED, retry_after=failure.parameters.retry_after)
    if failure and reply.status == 403:
        raise blocked("bot_kicked")
    # A token of the wrong form makes the whole path unknown.
    if failure and reply.status == 404:
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)
    if reply.status == 400 and not (failure and "chat not found" in failure.description):
        raise unreadable("http_400")


BOT_API = Provider(
    name="telegram_bot",
    origin="https://api.telegram.org",
    # Past 200 look-ups in a day, the bot is locked for another day.
    pace="190/day",
    needs=(TOKEN,),
    judge=_judge,
    answers=frozenset({400}),
    retries=1,
)


class BotApi:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._chats = Shared(self._get_chat, executor.config.reuse_seconds)

    async def channel(self, name_or_id: str) -> BotChat | None:
        """None without a token, or if the bot cannot see such a channel, which proves nothing."""
        return await self._chats.get(name_or_id) if self._executor.config.key(TOKEN) else None

    async def introduce(self) -> None:
        """Proves the token."""
        (await self._executor.request(BOT_API, self._path("getMe"))).read(GetMe)

    def _path(self, method: str) -> str:
        return f"/bot{quote(self._executor.config.key(TOKEN), safe=':')}/{method}"

    async def _get_chat(self, name_or_id: str) -> BotChat | None:
        reply = await self._executor.request(BOT_API, self._path("getChat"), {"chat_id": name_or_id})
        chat = None if reply.status == 400 else reply.read(GetChat).result
        return chat if chat and chat.type == "channel" else None
