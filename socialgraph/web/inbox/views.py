from typing import cast

from bson import ObjectId
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from socialgraph import paging
from socialgraph.alerts import inbox
from socialgraph.alerts.notifications import KINDS
from socialgraph.models.notification import KEPT_DAYS, Notification
from socialgraph.mongo import Doc, rows
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import render_page, wants_fragment

COLOUR_OF = {
    **dict.fromkeys(("lists_account", "lists_object"), "orange"),
    **dict.fromkeys(("suspended", "deleted", "broken", "budget"), "red"),
    "recovered": "green",
}


def user_id(request: HttpRequest) -> ObjectId:
    return cast(ObjectId, request.user.pk)


def unread_count(request: HttpRequest) -> int:
    return inbox.Reader.of(user_id(request)).count_unread()


@require_safe
@requires(Role.OPERATOR)
def notification_list(request: HttpRequest) -> HttpResponseBase:
    kind, only_unread = request.GET.get("kind", ""), bool(request.GET.get("unread"))
    if kind and kind not in KINDS:
        raise BadRequest("There is no such kind of alert.")
    newest, reader = inbox.newest_number(), inbox.Reader.of(user_id(request))
    if wants_fragment(request) and request.headers.get("X-Newest") == str(newest):
        return HttpResponse(status=204)
    query: Doc = ({"kind": kind} if kind else {}) | (reader.unread if only_unread else {})
    if wanted := download_format(request):
        return download(wanted, "notifications", inbox.COLUMNS, inbox.exported(query, newest_first=True))
    page = paging.page(rows(Notification), query, inbox.ORDER, request.GET.get("after"))
    for each in page.items:
        look = {"label": KINDS[each["kind"]], "colour": COLOUR_OF.get(each["kind"], "azure")}
        each |= look | {"read": reader.has_read(each)}
    chosen = {"kinds": KINDS, "kind": kind, "only_unread": only_unread}
    context = {"page": page, "newest": newest, "unread": reader.count_unread(), "days": KEPT_DAYS, **chosen}
    return render_page(request, "alerts/inbox.html", "alerts/_notifications.html", context)


@require_POST
@requires(Role.OPERATOR)
def mark_read(request: HttpRequest) -> HttpResponse:
    """`number` marks one alert, and `through` all up to one."""
    through = request.POST.get("through")
    number = through or request.POST.get("number", "")
    if not number.isdecimal() or len(number) > 15:
        raise BadRequest("That is not the number of an alert.")
    (inbox.mark_read_through if through else inbox.mark_read)(user_id(request), int(number))
    if wants_fragment(request):
        return trigger_client_event(HttpResponse(status=204), "inbox-read")
    return redirect("inbox")
