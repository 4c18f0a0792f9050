from http import HTTPStatus

from bson import ObjectId
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from socialgraph.browse.listed_urls import is_waiting, listed_urls
from socialgraph.web.asking import token_or_404
from socialgraph.web.htmx import already_shows, render_page, state_of


@require_safe
def token_page(request: HttpRequest, token_id: ObjectId) -> HttpResponse:
    token = token_or_404(token_id)
    waiting = sum(map(is_waiting, token["social_urls"]))
    state = state_of(token, waiting)
    if already_shows(request, state):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    urls = listed_urls(token)
    linked = {link["object_id"]: link["stored"] for url in urls for link in (*url.listed, *url.quoted)}
    context = {"token": token, "listed_urls": urls, "linked": linked, "waiting": waiting, "state": state}
    return render_page(request, "tokens/page.html", "tokens/_live.html", context)
