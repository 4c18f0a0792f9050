from datetime import datetime
from urllib.parse import urlencode

from django import template
from django.utils.timezone import localtime

from socialgraph import wording
from socialgraph.collection.outcome import HOP
from socialgraph.collection.recollecting import Selection
from socialgraph.mongo import Doc
from socialgraph.recollection import preview

register = template.Library()


@register.simple_tag
def urls_behind(**filters: str | datetime | None) -> str:
    """The address of the list of URLs behind a figure. No URL keeps the status of a hop."""
    given = {
        name: f"{localtime(value):%Y-%m-%dT%H:%M}" if isinstance(value, datetime) else value
        for name, value in filters.items()
        if value and (name, value) != ("status", HOP)
    }
    return f"/health/urls/?{urlencode(given)}"


@register.simple_tag
def recollection_cost(token: Doc, url: str | None = None) -> str:
    """Empty if there is nothing to recollect."""
    found = preview.of_tokens([token], Selection(url=url))
    cost = dollars(found.dollars) if found.dollars else "free"
    words = f"{wording.counted(found.urls, 'URL')}, about {wording.counted(found.calls, 'call')}, {cost}"
    return words if found.urls else ""


@register.simple_tag
def known_causes() -> list[tuple[str, str]]:
    return list(wording.CAUSE.items())


@register.filter
def dollars(amount: float) -> str:
    """A call can cost far less than a cent."""
    return f"${amount:.5f}".rstrip("0") if 0.00001 <= amount < 0.01 else f"${amount:,.2f}"
