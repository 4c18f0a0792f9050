"""Cards and messages as objects. A key's scheme is fixed by kind: only a channel goes by its id."""

from collections.abc import Mapping
from datetime import datetime

from generators.contract.objects import Account, Content, Venue
from generators.telegram import fields
from generators.telegram.client import ORIGIN
from generators.telegram.replies import Card, Message, Preview


def account(name: str, card: Card) -> Account:
    return Account(
        platform="telegram",
        platform_key=f"@{name}",
        url=f"{ORIGIN}/{name}",
        handle=card.handle or name,
        name=card.title,
        bio=card.description,
        created_at=None,
        private=False,
        outbound_urls=card.links,
        metrics=fields.AccountMetrics(monthly_users=card.size),
        data=fields.AccountData(bot=card.kind == "bot", verified=card.verified),
    )


def channel(chat_id: str, name: str, card: Card, preview: Preview) -> Venue:
    subtype = "channel" if preview.has_posts or preview.restricted else "shell"
    metrics = fields.ChannelMetrics(subscribers=card.size)
    data = fields.ChannelData(verified=card.verified, restricted=preview.restricted)
    return _venue(chat_id, subtype, name, card, metrics, data, preview.created_at)


def group(name: str, card: Card) -> Venue:
    metrics = fields.GroupMetrics(members=card.size, online=card.online)
    return _venue(f"@{name}", "group", name, card, metrics, fields.GroupData(verified=card.verified))


def invite(key: str, card: Card) -> Venue:
    metrics = fields.GroupMetrics(members=card.size, online=card.online)
    data = fields.InviteData(verified=card.verified, leads_to=card.kind)
    return _venue(key, "invite", key, card, metrics, data)


def post(venue_key: str, message: Message) -> Content:
    return Content(
        platform="telegram",
        platform_key=f"{venue_key}/{message.number}",
        subtype="post",
        url=f"{ORIGIN}/{message.chat_name}/{message.number}",
        title=None,
        text=message.text,
        published_at=message.published_at,
        outbound_urls=message.links,
        metrics=fields.PostMetrics(views=message.views, reactions=message.reactions),
        data=fields.PostData(signature=message.signature, forwarded_from=message.forwarded_from),
    )


def _venue(
    key: str,
    subtype: str,
    name: str,
    card: Card,
    metrics: Mapping[str, object],
    data: Mapping[str, object],
    created_at: datetime | None = None,
) -> Venue:
    return Venue(
        platform="telegram",
        platform_key=key,
        subtype=subtype,
        url=f"{ORIGIN}/{name}",
        handle=None if subtype == "invite" else card.handle or name,
        title=card.title,
        description=card.description,
        created_at=created_at,
        outbound_urls=card.links,
        metrics=metrics,
        data=data,
    )
