from bson import ObjectId
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from socialgraph import paging
from socialgraph.alerts import watching
from socialgraph.models.watch import Watch
from socialgraph.mongo import rows
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import wants_fragment
from socialgraph.web.inbox.views import user_id

NEWEST = [("_id", -1)]


@require_safe
@requires(Role.OPERATOR)
def watch_list(request: HttpRequest) -> HttpResponseBase:
    mine = {"user_id": user_id(request)}
    if wanted := download_format(request):
        watches = watching.described(rows(Watch).find(mine, sort=NEWEST))
        return download(wanted, "watching", watching.COLUMNS, watches)
    page = paging.page(rows(Watch), mine, NEWEST, request.GET.get("after"))
    context = {"watches": list(watching.described(page.items)), "page": page}
    return render(request, "alerts/watching.html", context)


@require_POST
@requires(Role.OPERATOR)
def switch(request: HttpRequest, subject: str, id: str) -> HttpResponse:
    on = request.POST.get("position") == "on"
    try:
        if on:
            watching.watch(user_id(request), subject, ObjectId(id))
        else:
            watching.unwatch(user_id(request), ObjectId(id))
    except watching.NothingToWatch:
        raise Http404 from None
    if not wants_fragment(request):
        return redirect(watching.path_of(subject, ObjectId(id)))
    context = {"subject": subject, "id": id, "on": on, "in_list": True}
    return render(request, "alerts/_watch.html", context)
