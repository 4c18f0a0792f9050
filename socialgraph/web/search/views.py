from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.browse.search import MAX_QUERY, search
from socialgraph.templatetags.display import object_url, token_url
from socialgraph.web.asking import choice, is_raw
from socialgraph.web.download import download_format
from socialgraph.web.search import downloads

RESULTS = 20
MANY = 500
SUGGESTIONS = 5
PARTS = {"objects": downloads.objects, "listers": downloads.listers}


@require_safe
def results(request: HttpRequest) -> HttpResponseBase:
    text, cursor = request.GET.get("q", "").strip(), request.GET.get("after")
    if wanted := download_format(request):
        return PARTS[choice(request, "part", PARTS, "objects")](wanted, text[:MAX_QUERY])
    raw, many = is_raw(request), "many" in request.GET
    hits = search(text, MANY if many else RESULTS, cursor, raw)
    if hits.only and not (cursor or raw or many or "all" in request.GET):
        return HttpResponseRedirect(object_url(hits.only) if "object" in hits.only else token_url(hits.only))
    context = {"text": text, "hits": hits, "searched": text, "raw": raw, "many": many}
    return render(request, "search/results.html", context)


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    return render(request, "search/_suggestions.html", {"text": text, "hits": search(text, SUGGESTIONS)})
