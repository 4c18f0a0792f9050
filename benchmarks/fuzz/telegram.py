"""Any page is read or refused with a code, and what is read can be stored."""

from contextlib import suppress

import bson

from generators.contract.errors import ExternalFetchError
from generators.telegram import pages

_POST = (
    '<div class="tgme_widget_message {}" data-post="acme/1" {}>'
    '<div class="tgme_widget_message_text js-message_text">a<br><a href="https://x.com/a">b</a></div>'
    '<span class="tgme_widget_message_views">1234567.5B</span><span class="tgme_reaction">12K</span>'
    '<a class="tgme_widget_message_date"><time datetime="{}"></time></a></div>'
)
SEEDS = [
    _POST.format("", 'data-peer="c12_3"', "9999-12-31T22:00:00-01:00").encode(),
    _POST.format("service_message", 'data-view="eyJjIjotMTJ9"', "0001-01-01T01:00:00+01:00").encode(),
    b'<div class="tgme_page_title"><span>A</span></div><div class="tgme_page_extra">1 234 567 890 123 456'
    b' members, 5 online</div><a class="tgme_action_button_new" href="tg://resolve?domain=a">Start Bot</a>',
    b'<meta property="og:title" content="Telegram: Contact @a"><i class="tgme_icon_user"></i>',
    b'<div class="tgme_widget_message_error">Post not found</div><div class="tme_no_messages_found">',
]


def check(data: bytes) -> None:
    for read in (pages.card, pages.preview, pages.message):
        with suppress(ExternalFetchError):
            found = read(data)
            bson.encode(
                {name: getattr(found, name, None) for name in ("size", "online", "views", "reactions")}
            )
