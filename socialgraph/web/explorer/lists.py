"""What the explorer's lists share: their count, and the row that reads on."""

from django.http import HttpRequest, HttpResponse

from socialgraph.explorer.queries import Count, Listing
from socialgraph.mongo import Doc
from socialgraph.web.asking import is_raw
from socialgraph.web.htmx import render_page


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
