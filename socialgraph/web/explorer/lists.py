"""What the explorer's lists share: their options, and the row that reads on."""

from collections.abc import Collection

from bson import ObjectId
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse

from socialgraph.browse.objects import stored_object
from socialgraph.explorer.queries import Count, Listing
from socialgraph.mongo import Doc
from socialgraph.reading import tokens_by_id
from socialgraph.web.htmx import render_page


def is_raw(request: HttpRequest) -> bool:
    return request.GET.get("raw") == "1"


def choice(request: HttpRequest, name: str, choices: Collection[str], default: str = "") -> str:
    chosen = request.GET.get(name) or default
    if chosen != default and chosen not in choices:
        raise BadRequest(f"{name} is one of {', '.join(choices)}.")
    return chosen


def paged(request: HttpRequest, path: str, listing: Listing) -> Doc:
    """`seen` only numbers the rows; `after` says where they start."""
    given = request.GET.get("seen", "")
    seen = int(given) if given.isdecimal() and len(given) < 10 else 0
    shown, total = seen + len(listing.items), listing.total
    if not total.exact:
        total = Count(max(total.number, shown), exact=False) if listing.cursor else Count(shown)
    return {
        "listing": listing,
        "path": path,
        "seen": seen,
        "shown": shown,
        "total": total,
        "raw": is_raw(request),
    }


def render_list(request: HttpRequest, fragment: str, context: Doc) -> HttpResponse:
    template = f"explorer/{fragment}.html"
    return render_page(request, "explorer/list.html", template, context | {"fragment": template})


def token_or_404(token_id: ObjectId) -> Doc:
    if token := tokens_by_id([token_id], None).get(token_id):
        return token
    raise Http404


def object_or_404(kind: str, object_id: ObjectId) -> Doc:
    if stored := stored_object(kind, object_id):
        return stored
    raise Http404
