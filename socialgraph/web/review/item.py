"""One item's screen, and moving from item to item."""

from bson import ObjectId
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from socialgraph.mongo import Doc
from socialgraph.reading import TOKEN_BRIEF
from socialgraph.review import candidates, comparison, log, names, queue, wording
from socialgraph.review.decisions import choose
from socialgraph.review.describing import described
from socialgraph.review.objections import Refused
from socialgraph.review.preview import of_approving
from socialgraph.review.standing import Standing
from socialgraph.web.access import Role, has_role, requires
from socialgraph.web.review.reading import carried, filters_of, id_of, item_url, queue_url, ticked

HISTORY = 10


@require_safe
@requires(Role.OPERATOR)
def start(request: HttpRequest) -> HttpResponse:
    return advance(request, None)


@require_safe
@requires(Role.OPERATOR)
def skip(request: HttpRequest, candidate_id: ObjectId) -> HttpResponse:
    return advance(request, find(candidate_id))


@require_safe
@never_cache
@requires(Role.OPERATOR)
def show(request: HttpRequest, candidate_id: ObjectId) -> HttpResponse:
    return screen(request, candidate_id)


@require_safe
@requires(Role.OPERATOR)
def preview(request: HttpRequest, candidate_id: ObjectId) -> HttpResponse:
    candidate = find(candidate_id)
    refs = candidates.members(candidate) if candidate else []
    context = _foreseen(refs, ticked(request.GET), candidate["target"] if candidate else None)
    return render(request, "review/_preview.html", context)


def find(candidate_id: ObjectId) -> Doc | None:
    return candidates.stored([candidate_id]).get(candidate_id)


def advance(request: HttpRequest, place: Doc | None) -> HttpResponse:
    filters = filters_of(request)
    found = queue.following(filters, place)
    return redirect(item_url(found["_id"], filters) if found else queue_url(filters))


def refusal(error: Refused) -> Doc:
    return {"why": str(error), "decision": log.entry(error.in_the_way)}


def screen(request: HttpRequest, candidate_id: ObjectId, refused: Refused | None = None) -> HttpResponse:
    """After a refusal it keeps what the reviewer had ticked and typed."""
    filters, candidate = filters_of(request), find(candidate_id)
    if not candidate:
        messages.warning(request, "That item has left the queue: its members no longer match.")
        return redirect(queue_url(filters))
    target, refs = candidate["target"], candidates.members(candidate)
    standing = Standing(candidates.ids_of(refs))
    pinned = id_of(request.GET["pin"]) if "pin" in request.GET else None
    shown, next_start = comparison.screenful(candidate, refs, standing, _start(request), pinned)
    listers = names.listers(target, comparison.TOKENS_SHOWN, TOKEN_BRIEF) if target else []
    members = comparison.columns(shown, target, standing, [token["_id"] for token in listers])
    chosen = ticked(request.POST) if refused else candidates.ids_of(shown)
    if has_role(request.user, Role.REVIEWER):
        queue.bookmark(request.user.pk, candidate, filters)
    context = {
        "item": described([candidate])[0],
        "members": members,
        "hidden": len(refs) - len(members),
        "next_start": next_start,
        "pinned": pinned,
        "table": comparison.table(members),
        "listers": listers,
        "chosen": chosen,
        "reasons": wording.REASONS[candidate["kind"]],
        "note": request.POST.get("note", ""),
        "refused": refused and refusal(refused),
        "history": log.page({"candidate_id": candidate_id}, size=HISTORY),
        "last": log.latest_by(request.user.get_username()),
        "left": queue.count(filters),
        "counted": queue.COUNTED,
        "carried": carried(filters),
        **_foreseen(refs, chosen, target),
    }
    return render(request, "review/item.html", context, status=409 if refused else 200)


def _foreseen(refs: list[Doc], object_ids: list[ObjectId] | None, target: str | None) -> Doc:
    try:
        chosen = choose(refs, object_ids)
        return {"preview": of_approving(chosen, target, Standing(candidates.ids_of(chosen)))}
    except Refused as error:
        return {"objection": refusal(error)}


def _start(request: HttpRequest) -> int:
    text = request.GET.get("from", "0")
    if not text.isdecimal() or len(text) > 9:
        raise BadRequest("That is not a page of this item.")
    return int(text)
