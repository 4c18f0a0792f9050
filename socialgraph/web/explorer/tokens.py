"""Overlap, comparison, and the tokens that list one target."""

from bson import ObjectId
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph.explorer import compare, overlap, same_target
from socialgraph.explorer.first_use import basis_words
from socialgraph.mongo import Doc
from socialgraph.web.asking import is_raw, token_or_404
from socialgraph.web.download import download, download_format
from socialgraph.web.explorer.lists import paged, render_list

LONGEST_TEXT = 4096


@require_safe
def overlap_of(request: HttpRequest, token_id: ObjectId) -> HttpResponseBase:
    token = token_or_404(token_id)
    found = overlap.Overlap(token_id, is_raw(request))
    if wanted := download_format(request):
        return download(wanted, "overlap", overlap.COLUMNS, found.download())
    context = paged(request, request.path, found.page(request.GET.get("after")))
    return render_list(request, "_overlap", context | {"token": token})


@require_safe
def listing_target(request: HttpRequest) -> HttpResponseBase:
    target = _text(request, "target")
    if not target:
        raise BadRequest("Name a target.")
    if wanted := download_format(request):
        return download(wanted, "same-target", same_target.COLUMNS, same_target.download([target]))
    context = paged(request, request.path, same_target.listing([target], request.GET.get("after")))
    return render_list(request, "_same_target", context | {"target": target})


@require_safe
def compare_tokens(request: HttpRequest) -> HttpResponseBase:
    sides = [_side(request, name) for name in ("a", "b")]
    context: Doc = {"sides": sides, "raw": is_raw(request)}
    left, right = (side["token"] for side in sides)
    if left and right and left["_id"] != right["_id"]:
        context["comparison"] = compare.compare(left, right, is_raw(request))
        if wanted := download_format(request):
            return download(wanted, "comparison", compare.COLUMNS, compare.download(context["comparison"]))
        context |= {"left": left, "right": right, "basis": basis_words(left, right)}
    return render(request, "explorer/compare.html", context)


def _side(request: HttpRequest, name: str) -> Doc:
    text = _text(request, name)
    found = compare.tokens_named(text) if text else []
    return {"name": name, "text": text, "found": found, "token": found[0] if len(found) == 1 else None}


def _text(request: HttpRequest, name: str) -> str:
    text = request.GET.get(name, "").strip()
    if len(text) > LONGEST_TEXT:
        raise BadRequest(f"{name} can have at most {LONGEST_TEXT} characters.")
    return text
