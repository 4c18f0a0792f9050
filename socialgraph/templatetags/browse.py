"""Words for the token, object and search pages."""

from datetime import datetime

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.template.defaultfilters import truncatechars

from socialgraph import wording
from socialgraph.browse.objects import keyed_by_address
from socialgraph.mongo import Doc
from socialgraph.reading import current_handle, object_label
from socialgraph.templatetags.display import plain_url, platform_label, when

register = template.Library()

_KINDS = {
    ("x", "tweet"): "X post",
    ("reddit", "subreddit"): "subreddit",
    ("telegram", "shell"): "empty Telegram channel",
    ("website", "page"): "web page",
    ("website", "file"): "web file",
}


@register.filter
def short_address(address: str) -> str:
    return address if len(address) <= 14 else f"{address[:6]}…{address[-4:]}"


@register.filter
def kind_label(stored: Doc) -> str:
    """As it stands inside a sentence."""
    return kind_words((stored["platform"], stored.get("subtype") or stored["object"]))


@register.filter
def kind_words(kind: tuple[str, str]) -> str:
    platform, subtype = kind
    return _KINDS.get(kind) or f"{platform_label(platform)} {subtype.replace('_', ' ')}"


@register.filter
def token_place(token: Doc) -> str:
    """What tells a token from its namesakes."""
    return f"{token['chain']} · {short_address(token['address'])}"


@register.filter
def object_place(stored: Doc) -> str:
    """What tells an object from its namesakes, unless its label is a handle."""
    if stored["object"] == "account" and current_handle(stored):
        return ""
    return truncatechars(plain_url(stored.get("url") or "") or stored["platform_key"], 60)


@register.filter
def as_spelled(handle: str, stored: Doc) -> str:
    """A lower-cased handle as its holder wrote it."""
    spellings = (held["handle"] for held in reversed(stored.get("handles", ())))
    return next((each for each in spellings if each.lower() == handle), handle)


@register.filter
def sameness(stored: Doc) -> str:
    """What two tokens that link it have in common."""
    return "the same address" if keyed_by_address(stored) else f"the same {stored['object']}"


@register.filter
def summary(stored: Doc) -> str:
    """The object's own words, where its label does not have them already."""
    label = object_label(stored).rstrip("…")
    texts = (stored.get(field) or "" for field in ("name", "description", "text"))
    lines = (" ".join(text[:600].split()) for text in texts)
    return next((line for line in lines if line and not line.startswith(label)), "")


@register.filter
def facts(values: Doc | None) -> list[tuple[str, str]]:
    """`metrics` or `data` as labels and words, less what the object does not have."""
    return [
        (name.replace("_", " ").capitalize(), _words(value))
        for name, value in (values or {}).items()
        if value not in (None, "", [])
    ]


def _words(value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case int():
            return intcomma(value)
        case datetime():
            return when(value)
        case list():
            return " · ".join(map(str, value))
    return str(value)


register.filter("keyed_by_address", keyed_by_address)
register.filter("current_handle", current_handle)


register.filter("origin_label", wording.origin)
