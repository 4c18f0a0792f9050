from bson import ObjectId
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.browse import objects
from socialgraph.web.asking import object_or_404


@require_safe
def object_page(request: HttpRequest, kind: str, object_id: ObjectId) -> HttpResponse:
    stored = object_or_404(kind, object_id)
    context = {
        "stored": stored,
        "references": objects.references(stored),
        "mentions": objects.mentions(stored),
        "hand_overs": objects.hand_overs(stored),
    }
    return render(request, "objects/page.html", context)
