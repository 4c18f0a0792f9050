"""Telegram: chats by name or invite, and posts with the posts that they forward."""

from generators import router
from generators.contract.errors import unless_blocked, unreadable
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.graph import Bundle, follow
from generators.contract.objects import Account, Content, Object, Venue
from generators.contract.target import Target
from generators.telegram import mapping
from generators.telegram.bot_api import BOT_API, BotApi
from generators.telegram.chats import Chats
from generators.telegram.client import ORIGIN, PAGES, Pages
from generators.telegram.fields import PROMISES
from generators.telegram.replies import Message
from generators.transport.executor import Executor
from generators.transport.provider import Provider


class TelegramGenerator(Generator):
    platform = "telegram"
    label = "Telegram"
    kinds = {
        "telegram_chat": Kind("the channel, group, user or bot", calls=2),
        "telegram_post": Kind("the post, its chat, its author in a group, and what it forwards", calls=3),
        "telegram_invite": Kind("the chat as its invite shows it", calls=1),
    }
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        bot = BotApi(executor)
        self.providers = {PAGES: f"{ORIGIN}/telegram", BOT_API: bot.introduce}
        self._pages = Pages(executor)
        self._chats = Chats(self._pages, bot)

    def provider_for(self, source_type: str) -> Provider:
        return PAGES

    async def generate(self, target: Target, url: str) -> Answer:
        key = target.source_key
        if target.source_type == "telegram_post":
            found = await self._post(key)
            return found if isinstance(found, Absent) else await follow(*found, self._original)
        return alone(await self._chats.named(f"+{key}" if target.source_type == "telegram_invite" else key))

    async def reread(self, known: Known) -> Object | Absent:
        name = _name_in(known.url)
        if known.kind == "content":
            return await self._post_again(name, *known.platform_key.split("/"))
        if known.platform_key.startswith("-"):
            return await self._chats.channel_again(known.platform_key, name)
        chat = await self._chats.named(name)
        if isinstance(chat, Absent) or (chat.kind, chat.platform_key) == (known.kind, known.platform_key):
            return chat
        raise unreadable("handle_taken")

    async def _post(self, place: str) -> tuple[Bundle, str | None] | Absent:
        message = await self._pages.messages.get(place)
        if isinstance(message, Absent):
            return message
        venue = await self._chats.named(message.chat_name, message.chat_id)
        if not isinstance(venue, Venue) or not _is_in(message, venue.platform_key):
            raise unreadable("chat_changed")
        author = _key_of(message.author_url, "telegram_chat") if venue.subtype == "group" else None
        creator = await self._author(author) if author else None
        bundle = Bundle(creator=creator, venue=venue, content=mapping.post(venue.platform_key, message))
        return bundle, _key_of(message.origin_url, "telegram_post")

    async def _author(self, name: str) -> Account | None:
        """A channel can write in a group too, but is no account."""
        card = await self._pages.cards.get(name)
        if isinstance(card, Absent) or card.kind not in ("user", "bot"):
            return None
        return mapping.account(name, card)

    async def _original(self, place: str) -> tuple[Bundle, str | None] | None:
        found = await unless_blocked(self._post(place))
        return None if isinstance(found, Absent) else found

    async def _post_again(self, name: str, venue_key: str, number: str) -> Content | Absent:
        message = await self._pages.messages.get(f"{name}/{number}")
        if venue_key.startswith("-") and (isinstance(message, Absent) or not _is_in(message, venue_key)):
            # The name may have passed to another chat, whose word on this post is worth nothing.
            channel = await self._chats.channel_again(venue_key, name)
            if isinstance(channel, Absent):
                return channel
            message = await self._pages.messages.get(f"{_name_in(channel.url)}/{number}")
        if isinstance(message, Absent):
            return message
        if not _is_in(message, venue_key):
            raise unreadable("handle_taken")
        return mapping.post(venue_key, message)


def _name_in(url: str) -> str:
    return url.removeprefix(f"{ORIGIN}/").partition("/")[0]


def _is_in(message: Message, venue_key: str) -> bool:
    return venue_key in (message.chat_id, f"@{message.chat_name}")


def _key_of(url: str | None, source_type: str) -> str | None:
    found = router.classify(url or "")
    return found.source_key if found.source_type == source_type else None


GENERATOR = TelegramGenerator
