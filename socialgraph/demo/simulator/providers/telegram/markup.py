"""The HTML of t.me, with the classes and nesting of the real pages."""

from base64 import urlsafe_b64encode
from datetime import datetime
from html import escape

import orjson

from socialgraph.demo.simulator.world import Person, Place, Post

_PART = "tgme_widget_message_"


def card(chat: Person | Place) -> str:
    href = f"tg://resolve?domain={chat.handle}"
    if isinstance(chat, Person):
        bot = chat.variant == "bot"
        title, about, button = chat.name, _rich(chat.bio), "Start Bot" if bot else "Send Message"
        # Telegram has no field for a link, so one is carried without adding to the bio.
        about += f'<a href="{escape(chat.link)}"></a>' if chat.link else ""
        extras = [f"@{chat.handle}", *[f"{_spaced(chat.followers)} monthly users"] * bot]
    else:
        group = chat.variant == "group"
        title, about, button = chat.title, _rich(chat.description), "View in Telegram"
        unit = f"members, {_spaced(chat.members // 25)} online" if group else "subscribers"
        extras = [f"{_spaced(chat.members)} {unit}"]
        if chat.handle.startswith("+"):
            href, button = f"tg://join?invite={chat.handle[1:]}", "Join Group" if group else "Join Channel"
    return _page(
        title,
        f'<div class="tgme_page_title" dir="auto"><span dir="auto">{escape(title)}</span></div>'
        + "".join(f'<div class="tgme_page_extra">{extra}</div>' for extra in extras)
        + (about and f'<div class="tgme_page_description" dir="auto">{about}</div>')
        + f'<div class="tgme_page_action"><a class="tgme_action_button_new" href="{href}">{button}</a></div>',
    )


def vacant_card(name: str) -> str:
    if name.startswith("+"):
        return _page("Join group chat on Telegram", '<i class="tgme_icon_group"></i>')
    return _page(f"Telegram: Contact @{name}", '<i class="tgme_icon_user"></i>')


def preview(channel: Place) -> str:
    history = _message(channel, "1", _text("Channel created"), channel.created, "service_message")
    if channel.variant == "empty":
        history = '<div class="tme_no_messages_found">No posts found</div>'
    elif channel.variant != "shell":
        history += "".join(_message(channel, n, _text("News soon"), channel.created) for n in "234")
    return _page(channel.title, f'<section class="tgme_channel_history">{history}</section>')


def embed(chat: Place, number: str, post: Post, author: Person | None, origin: str | None) -> str:
    parts = (
        author and _anchor("author_name", f"https://t.me/{author.handle}", author.name),
        origin and _anchor("forwarded_from_name", f"https://t.me/{origin}", origin.partition("/")[0]),
        _text(post.text),
        post.link and _anchor("link_preview", post.link, ""),
        f'<span class="tgme_reaction"><i class="emoji"><b>👍</b></i>{post.likes}</span>',
        chat.variant != "group" and f'<span class="{_PART}views">{post.likes % 90 + 1}.5K</span>',
    )
    return _page("", _message(chat, number, "".join(part for part in parts if part), post.published))


def embed_error(words: str) -> str:
    return _page("", f'<div class="{_PART}error" dir="auto">{words}</div>')


def _message(chat: Place, number: str, inner: str, time: datetime, kind: str = "") -> str:
    view = urlsafe_b64encode(orjson.dumps({"c": -chat.id, "p": int(number)})).decode().rstrip("=")
    place = f"{chat.handle}/{number}"
    return (
        f'<div class="tgme_widget_message {kind}" data-post="{place}" data-view="{view}">'
        f'<div class="{_PART}bubble">{inner}<a class="{_PART}date" href="https://t.me/{place}">'
        f'<time datetime="{time.isoformat()}"></time></a></div></div>'
    )


def _page(title: str, inner: str) -> str:
    return (
        '<!DOCTYPE html><html><head><meta charset="utf-8"><title>Telegram</title>'
        f'<meta property="og:title" content="{escape(title)}"></head>'
        f'<body><div class="tgme_page">{inner}</div></body></html>'
    )


def _anchor(part: str, href: str, label: str) -> str:
    return f'<a class="{_PART}{part}" href="{escape(href)}"><span dir="auto">{escape(label)}</span></a>'


def _text(text: str) -> str:
    return text and f'<div class="{_PART}text js-message_text" dir="auto">{_rich(text)}</div>'


def _rich(text: str) -> str:
    return escape(text).replace("\n", "<br/>")


def _spaced(count: int) -> str:
    return f"{count:,}".replace(",", " ")
