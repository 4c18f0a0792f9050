"""Reads t.me's three pages. A layout that is not recognised is an error, never an absence."""

import re
from base64 import urlsafe_b64decode
from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal

from selectolax.lexbor import LexborHTMLParser, LexborNode

from generators.contract.absences import NO_SUCH_POST
from generators.contract.errors import blocked, unreadable
from generators.contract.generator import Absent
from generators.telegram.nodes import attribute_of, hrefs_of, rich_text, text_of
from generators.telegram.replies import Card, Message, Preview, View

NO_SUCH_NAME = Absent("not_found", "no_such_name")

_PART = ".tgme_widget_message_"
_COUNT = re.compile(r"(no|\d[\d\s]*) (subscriber|member|online|monthly user)")
_ROUNDED = re.compile(r"(\d+(?:\.\d+)?)([KMB]?)")
_UNITS = {"": 1, "K": 10**3, "M": 10**6, "B": 10**9}
_LARGEST_COUNT = 10**12


def card(body: bytes) -> Card | Absent:
    page = LexborHTMLParser(body)
    title = text_of(page, ".tgme_page_title span")
    if title is None:
        heading = attribute_of(page, 'meta[property="og:title"]', "content") or ""
        if heading.startswith("Telegram: Contact @") and page.css_first(".tgme_icon_user"):
            return NO_SUCH_NAME
        if heading == "Join group chat on Telegram":
            return Absent("not_found", "invite_expired")
        raise unreadable("changed_shape")
    extras = "|".join(extra.text() for extra in page.css(".tgme_page_extra"))
    counts = {what: _number(re.sub(r"\D", "", count) or "0") for count, what in _COUNT.findall(extras)}
    online = counts.pop("online", None)
    named = re.search(r"domain=(\w+)", attribute_of(page, ".tgme_action_button_new", "href") or "")
    description, links = rich_text(page.css_first(".tgme_page_description"))
    return Card(
        kind=_kind(counts, text_of(page, ".tgme_action_button_new")),
        handle=named[1] if named else None,
        title=title,
        description=description,
        links=links,
        verified=page.css_first(".tgme_page_title .verified-icon") is not None,
        size=next(iter(counts.values()), None),
        online=online,
    )


def preview(body: bytes) -> Preview:
    page = LexborHTMLParser(body)
    messages = page.css(".tgme_widget_message[data-post]")
    later = page.css_first(".tme_messages_more[data-after]") is not None
    if not messages and page.css_first(".tme_no_messages_found"):
        return Preview(has_later_page=later)
    if not messages or not (chat_id := _chat_id(messages[0])):
        raise unreadable("changed_shape")
    opening = _is_service(messages[0]) and (messages[0].attributes["data-post"] or "").endswith("/1")
    return Preview(
        chat_id=chat_id,
        created_at=_time(messages[0]) if opening else None,
        has_posts=not all(map(_is_service, messages)),
        has_later_page=later,
    )


def message(body: bytes) -> Message | Absent:
    page = LexborHTMLParser(body)
    if (error := text_of(page, f"{_PART}error")) is not None:
        if "not found" not in error:
            raise blocked("post_not_shown")
        return NO_SUCH_NAME if error.startswith("Channel") else NO_SUCH_POST
    post = page.css_first(".tgme_widget_message[data-post]")
    if not post or not (place := re.fullmatch(r"(\w+)/(\d+)", post.attributes["data-post"] or "")):
        raise unreadable("changed_shape")
    # The message replied to is shown with the same classes as this one.
    if replied_to := post.css_first(f"{_PART}reply"):
        replied_to.decompose()
    text, links = rich_text(post.css_first(f"{_PART}text.js-message_text"))
    attached = hrefs_of(post, f"a{_PART}link_preview, a{_PART}inline_button")
    reactions = [_rounded(each.text(deep=False)) or 0 for each in post.css(".tgme_reaction")]
    return Message(
        chat_name=place[1].lower(),
        chat_id=_chat_id(post),
        number=place[2],
        author_url=attribute_of(post, f"a{_PART}author_name", "href"),
        text=text,
        links=links + attached,
        published_at=_time(post),
        views=_rounded(text_of(post, f"{_PART}views")),
        reactions=sum(reactions) if reactions else None,
        signature=text_of(post, f"{_PART}from_author"),
        forwarded_from=text_of(post, f"{_PART}forwarded_from_name"),
        origin_url=attribute_of(post, f"a{_PART}forwarded_from_name", "href"),
    )


def _kind(counts: dict[str, int], button: str | None) -> Literal["channel", "group", "user", "bot"]:
    if "subscriber" in counts:
        return "channel"
    if "member" in counts:
        return "group"
    if button == "Start Bot" or "monthly user" in counts:
        return "bot"
    if button == "Send Message":
        return "user"
    raise unreadable("changed_shape")


def _chat_id(post: LexborNode) -> str | None:
    """As the Bot API writes it, so that a chat has one key whichever of the two gave its id."""
    if peer := re.match(r"c(\d{1,20})_", post.attributes.get("data-peer") or ""):
        return str(-(10**12) - int(peer[1]))
    try:
        view = View.model_validate_json(urlsafe_b64decode(f"{post.attributes.get('data-view') or ''}=="))
    except ValueError:
        return None
    return str(-(10**12) + view.minus_chat_id)


def _is_service(post: LexborNode) -> bool:
    return "service_message" in (post.attributes.get("class") or "").split()


def _time(post: LexborNode) -> datetime:
    written = attribute_of(post, f"{_PART}date time", "datetime") or ""
    try:
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        raise unreadable("changed_shape") from None


def _rounded(text: str | None) -> int | None:
    found = _ROUNDED.search(text or "")
    return _number(found[1], _UNITS[found[2]]) if found else None


def _number(digits: str, unit: int = 1) -> int:
    if Decimal(digits) > _LARGEST_COUNT // unit:
        raise unreadable("changed_shape")
    return int(Decimal(digits) * unit)
