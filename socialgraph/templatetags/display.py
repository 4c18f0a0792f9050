"""How tokens, objects, statuses and times look, the same on every page."""

from datetime import datetime

from django import template
from django.utils.safestring import SafeString
from django.utils.timezone import get_default_timezone

from generators.registry import generator_classes
from socialgraph import reading, wording
from socialgraph.markup import markup
from socialgraph.mongo import Doc, now

register = template.Library()

COLOUR_OF = {
    "ok": "green",
    "pending": "azure",
    "error": "red",
    "not_found": "orange",
    "suspended": "purple",
    "blocked": "yellow",
}


@register.filter
def pk(doc: Doc) -> str:
    """Templates cannot name `_id`."""
    return str(doc["_id"])


@register.filter
def token_url(token: Doc) -> str:
    # Written out, because a list page would spend a fifth of its time in `reverse`.
    return f"/tokens/{token['_id']}/"


@register.filter
def object_url(stored: Doc) -> str:
    return f"/{stored['object']}s/{stored['_id']}/"


@register.filter
def token_link(token: Doc) -> SafeString:
    return markup('<a href="{}"><bdi>{}</bdi></a>', token_url(token), reading.token_label(token))


@register.filter
def object_link(stored: Doc) -> SafeString:
    return markup('<a href="{}"><bdi>{}</bdi></a>', object_url(stored), reading.object_label(stored))


@register.filter
def outside_link(url: str) -> SafeString:
    """A normal form as a link. Any other text stays text."""
    if not url.startswith(("http://", "https://")):
        return markup("<bdi>{}</bdi>", url)
    return markup(
        '<a href="{0}" class="text-break" target="_blank" rel="noopener noreferrer nofollow">{0}</a>', url
    )


@register.filter
def plain_url(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").removesuffix("/")


@register.filter
def platform_label(platform: str | None) -> str:
    generator = generator_classes().get(platform or "")
    return generator.label if generator else (platform or "").title()


@register.filter
def status_badge(status: str) -> SafeString:
    colour = COLOUR_OF.get(status, "secondary")
    return markup('<span class="badge bg-{}-lt">{}</span>', colour, wording.status(status))


@register.filter
def when(moment: datetime | None) -> str:
    """How long ago or ahead, with the exact time on hover."""
    if not moment:
        return "–"
    return _time(moment, wording.ago(now() - moment))


@register.filter
def dated(moment: datetime) -> str:
    """Like `when` for a day, and then the date and time."""
    if abs(now() - moment) < wording.DATED_FROM:
        return when(moment)
    local = moment.astimezone(get_default_timezone())
    return _time(moment, f"{local.day} {local:%b %Y, %H:%M %Z}")


def _time(moment: datetime, words: str) -> SafeString:
    exact = f"{moment.astimezone(get_default_timezone()):%Y-%m-%d %H:%M:%S %Z}"
    return markup('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, words)


register.filter("token_label", reading.token_label)
register.filter("object_label", reading.object_label)
register.filter("cause_words", wording.cause)
register.filter("status_words", wording.status)
register.filter("span", wording.span)
