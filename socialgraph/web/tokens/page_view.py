from http import HTTPStatus
from zlib import crc32

from bson import ObjectId
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from socialgraph.browse.listed_urls import is_waiting, listed_urls
from socialgraph.reading import tokens_by_id
from socialgraph.web.htmx import render_page, wants_fragment


@require_safe
def token_page(request: HttpRequest, token_id: ObjectId) -> HttpResponse:
    token = tokens_by_id([token_id], None).get(token_id)
    if token is None:
        raise Http404
    waiting = sum(map(is_waiting, token["social_urls"]))
    # A poll names the state it shows, so that an unchanged page is left alone.
    state = str(crc32(repr((token, waiting)).encode()))
    if wants_fragment(request) and request.GET.get("shown") == state:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    urls = listed_urls(token)
    linked = {link["object_id"]: link["stored"] for url in urls for link in (*url.listed, *url.quoted)}
    context = {"token": token, "listed_urls": urls, "linked": linked, "waiting": waiting, "state": state}
    return render_page(request, "tokens/page.html", "tokens/_live.html", context)
