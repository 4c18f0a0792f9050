from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.browse.token_list import ROW_FIELDS, Choice, all_tokens, chains, list_tokens
from socialgraph.mongo import Doc
from socialgraph.paging import PAGE_SIZE, BadCursor
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import already_shows, render_page, state_of, wants_fragment
from socialgraph.web.tokens.choosing import choice_of, menus
from socialgraph.web.tokens.table import table_rows

# `after` holds the cursors of this many pages, which is the way back: the search index has no reverse.
MAX_TRAIL = 30
COLUMNS = (
    *("id", "chain", "address", "name", "symbol", "launched_at", "first_seen_at", "tracking"),
    *("earlier_tokens", "signals", "social_urls"),
)
_OF_A_URL = ("raw", "named_platform", "url", "cause", "attempts")
_DOWNLOADED = ROW_FIELDS | {f"social_urls.{name}": True for name in _OF_A_URL}


@require_safe
def token_list(request: HttpRequest) -> HttpResponseBase:
    choice = choice_of(request)
    if wanted := download_format(request):
        return download(wanted, "tokens", COLUMNS, map(_downloaded, all_tokens(choice, _DOWNLOADED)))
    context = _rows(request, choice, None, 0)
    context["state"] = state_of(context["rows"])
    if not wants_fragment(request):
        context["menus"] = menus(choice, chains())
    elif already_shows(request, context["state"]):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render_page(request, "tokens/list.html", "tokens/_results.html", context)


@require_safe
def more_rows(request: HttpRequest, shown: int, cursor: str) -> HttpResponse:
    """The rest of a page whose filters are seldom met together."""
    if shown >= PAGE_SIZE:
        raise BadCursor
    return render(request, "tokens/_rows.html", _rows(request, choice_of(request), cursor, shown))


def _rows(request: HttpRequest, choice: Choice, cursor: str | None, shown: int) -> Doc:
    trail = [each for each in request.GET.get("after", "").split(".") if each]
    page = list_tokens(choice, cursor or (trail[-1] if trail else None), PAGE_SIZE - shown)
    shown += len(page.items)
    return {
        "choice": choice,
        "narrowed": choice != Choice(),
        "rows": table_rows(page.items),
        "shown": shown,
        "first_page": not trail,
        "previous": ".".join(trail[:-1]) or None,
        "next": page.cursor and ".".join([*trail, page.cursor][-MAX_TRAIL:]),
        "unfinished": page.cursor if shown < PAGE_SIZE else None,
    }


def _downloaded(token: Doc) -> Doc:
    signals = token.get("signals") or {"earlier": 0, "flags": []}
    return token | {"earlier_tokens": signals["earlier"], "signals": signals["flags"]}
