from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.browse.search import search
from socialgraph.templatetags.display import object_url, token_url

RESULTS = 20
SUGGESTIONS = 5


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    text, cursor = request.GET.get("q", "").strip(), request.GET.get("after")
    hits = search(text, RESULTS, cursor)
    if hits.only and not cursor and "all" not in request.GET:
        return HttpResponseRedirect(object_url(hits.only) if "object" in hits.only else token_url(hits.only))
    return render(request, "search/results.html", {"text": text, "hits": hits, "searched": text})


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    return render(request, "search/_suggestions.html", {"text": text, "hits": search(text, SUGGESTIONS)})
