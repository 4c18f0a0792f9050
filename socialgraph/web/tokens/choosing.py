"""The token list's view as the address bar holds it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from generators.platforms import PLATFORMS
from socialgraph import wording
from socialgraph.browse.search import MAX_QUERY
from socialgraph.browse.token_list import Choice
from socialgraph.explorer.flags import FLAGS
from socialgraph.models.token import DISCOVERED, WATCHED
from socialgraph.templatetags.display import platform_label

_LABELS = {
    "sort": ("Sort", "Best match, then newest"),
    "chain": ("Chain", "Any chain"),
    "platform": ("Platform", "Any platform"),
    "status": ("Status", "Any status"),
    "signal": ("Signal", "Any signal"),
    "tracking": ("Watched or discovered", "Watched and discovered"),
}


@cache
def _options() -> dict[str, dict[str, str]]:
    return {
        "platform": {platform: platform_label(platform) for platform in PLATFORMS},
        "status": wording.STATUS,
        "tracking": {WATCHED: "Watched", DISCOVERED: "Discovered"},
        "signal": FLAGS,
        "sort": {"newest": "Newest", "earlier": "Most earlier users"},
    }


def choice_of(request: HttpRequest) -> Choice:
    given = {name: request.GET.get(name, "").strip()[:MAX_QUERY] for name in ("q", *_LABELS)}
    for name, known in _options().items():
        if given[name] and given[name] not in known:
            raise BadRequest(f"A {name} is one of: {', '.join(known)}.")
    return Choice(**given)


def menus(choice: Choice, chains: Iterable[str]) -> list[tuple[str, str, SafeString]]:
    """Each menu's name, label and options."""
    options = {"chain": {chain: chain for chain in (*chains, choice.chain) if chain}} | _options()
    return [
        (name, label, _options_html((("", blank), *options[name].items()), getattr(choice, name)))
        for name, (label, blank) in _LABELS.items()
    ]


@lru_cache(256)
def _options_html(options: tuple[tuple[str, str], ...], chosen: str) -> SafeString:
    rows = ((value, " selected" * (value == chosen), label) for value, label in options)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)
