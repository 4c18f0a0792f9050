"""Words for the token, object and search pages."""

from datetime import datetime

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma

from socialgraph.browse.objects import keyed_by_address
from socialgraph.mongo import Doc
from socialgraph.reading import current_handle, object_label
from socialgraph.templatetags.display import platform_label, when

register = template.Library()

_ORIGINS = {"file": "the file {}", "feed": "the feed {}", "person": "{}"}


@register.filter
def short_address(address: str) -> str:
    return address if len(address) <= 14 else f"{address[:6]}…{address[-4:]}"


@register.filter
def kind_label(stored: Doc) -> str:
    kind = (stored.get("subtype") or stored["object"]).replace("_", " ")
    return f"{platform_label(stored['platform'])} {kind}"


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
def origin_label(name: str) -> str:
    kind, _, own_name = name.partition(":")
    return _ORIGINS[kind].format(own_name) if kind in _ORIGINS else name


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
