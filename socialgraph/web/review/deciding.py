"""The requests that decide. Each needs a signed-in reviewer."""

from typing import cast

from bson import ObjectId
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from socialgraph.models.decision import SAME
from socialgraph.paging import PAGE_SIZE
from socialgraph.review import decisions
from socialgraph.review.bulk import reject_all
from socialgraph.review.objections import Refused
from socialgraph.review.standing import OPEN
from socialgraph.web.access import Role, requires
from socialgraph.web.review import item
from socialgraph.web.review.reading import filters_of, id_of, item_url, queue_url, ticked
from socialgraph.wording import counted


@require_POST
@requires(Role.REVIEWER)
def decide(request: HttpRequest, candidate_id: ObjectId) -> HttpResponse:
    form, filters = request.POST, filters_of(request)
    stamp, verdict = id_of(form.get("stamp", "")), form.get("verdict", "")
    try:
        decisions.decide(candidate_id, stamp, verdict, _reason(request), _person(request), ticked(form))
    except Refused as refused:
        return item.screen(request, candidate_id, refused)
    candidate = item.find(candidate_id)
    if candidate and candidate["state"] == OPEN:
        done = "Approved" if verdict == SAME else "Saved"
        messages.info(request, f"{done}. The rest of this item is still open.")
        return redirect(item_url(candidate_id, filters))
    return item.advance(request, candidate)


@require_POST
@requires(Role.REVIEWER)
def reject_many(request: HttpRequest) -> HttpResponse:
    filters = filters_of(request)
    items = {id_of(value[:24]): id_of(value[24:]) for value in request.POST.getlist("item")}
    if len(items) > PAGE_SIZE:
        raise BadRequest(f"At most {PAGE_SIZE} items can be rejected at once.")
    refusals = [str(each) for each in reject_all(items, _reason(request), _person(request))]
    if done := len(items) - len(refusals):
        messages.success(request, f"Rejected {counted(done, 'item')}.")
    for why in dict.fromkeys(refusals):
        messages.error(request, f"{counted(refusals.count(why), 'item')} not rejected. {why}")
    if not items:
        messages.error(request, "Tick the items to reject.")
    return redirect(queue_url(filters))


@require_POST
@requires(Role.REVIEWER)
def undo(request: HttpRequest, decision_id: ObjectId) -> HttpResponse:
    filters = filters_of(request)
    in_the_log = f"{reverse('review_log')}?q={decision_id}"
    try:
        entry = decisions.undo(decision_id, _reason(request), _person(request))
    except Refused as refused:
        messages.error(request, str(refused))
        return redirect(in_the_log)
    messages.success(request, "The decision is undone.")
    return redirect(
        item_url(entry["candidate_id"], filters) if item.find(entry["candidate_id"]) else in_the_log
    )


def _reason(request: HttpRequest) -> str:
    """A common reason, the reviewer's own words, or both."""
    return ": ".join(filter(None, (request.POST.get(name, "").strip() for name in ("reason", "note"))))


def _person(request: HttpRequest) -> User:
    return cast(User, request.user)
