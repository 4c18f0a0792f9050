"""Who holds a name. Every path to a chat comes through here, so it is the same object by each (R-18)."""

from generators.contract.errors import blocked, unless_blocked, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account, Venue
from generators.telegram import mapping
from generators.telegram.bot_api import BotApi
from generators.telegram.client import Pages


class Chats:
    def __init__(self, pages: Pages, bot: BotApi) -> None:
        self._pages = pages
        self._bot = bot

    async def named(self, name: str, id_seen: str | None = None) -> Account | Venue | Absent:
        """`id_seen` comes from one of its posts, and serves where the preview hides the id."""
        card = await self._pages.cards.get(name)
        if isinstance(card, Absent):
            return card
        if name.startswith("+"):
            return mapping.invite(name, card)
        if card.kind == "group":
            return mapping.group(name, card)
        if card.kind != "channel":
            return mapping.account(name, card)
        preview = await self._pages.previews.get(name)
        chat_id = preview.chat_id or id_seen
        if not chat_id and (chat := await self._bot.channel(f"@{name}")):
            chat_id = str(chat.id)
        if not chat_id:
            raise blocked("channel_id_hidden")
        return mapping.channel(chat_id, name, card, preview)

    async def channel_again(self, chat_id: str, name: str) -> Venue | Absent:
        """The pages go by name alone, so only the Bot API can follow a channel to a new one."""
        # None is a channel that hides its id, which may or may not be the one that we know.
        holder = await unless_blocked(self.named(name))
        if _is(holder, chat_id) is None and (chat := await self._bot.channel(chat_id)):
            if not chat.username:
                raise blocked("channel_made_private")
            holder = await self.named(chat.username.lower(), chat_id)
        if channel := _is(holder, chat_id):
            return channel
        if isinstance(holder, Absent):
            return Absent("not_found", "deleted_or_renamed")
        raise unreadable("handle_taken" if holder else "channel_id_hidden")


def _is(holder: object, chat_id: str) -> Venue | None:
    return holder if isinstance(holder, Venue) and holder.platform_key == chat_id else None
