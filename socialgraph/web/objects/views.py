from bson import ObjectId
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.browse import objects


@require_safe
def object_page(request: HttpRequest, kind: str, object_id: ObjectId) -> HttpResponse:
    stored = objects.stored_object(kind, object_id)
    if stored is None:
        raise Http404
    context = {
        "stored": stored,
        "references": objects.references(stored),
        "mentions": objects.mentions(stored),
        "hand_overs": objects.hand_overs(stored),
    }
    return render(request, "objects/page.html", context)
