"""The lists on an object's page. Each is also a page by itself, and a download."""

from bson import ObjectId
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from socialgraph.explorer import chains, same_target, users
from socialgraph.explorer.subjects import Subject, subject_of
from socialgraph.mongo import Doc
from socialgraph.reading import objects_by_id
from socialgraph.review.groups import matches_of_objects
from socialgraph.templatetags.display import object_url
from socialgraph.web.asking import choice, is_raw, object_or_404
from socialgraph.web.download import download, download_format
from socialgraph.web.explorer.lists import paged, render_list


@require_safe
def tokens_of(request: HttpRequest, kind: str, object_id: ObjectId) -> HttpResponseBase:
    stored = object_or_404(kind, object_id)
    subject = subject_of(stored, is_raw(request))
    if wanted := download_format(request):
        return download(wanted, "tokens", users.COLUMNS, users.download(subject, *_options(request)))
    return render_list(request, "_tokens", tokens_context(request, stored, subject))


@require_safe
def quoted_by(request: HttpRequest, object_id: ObjectId) -> HttpResponseBase:
    stored = object_or_404("content", object_id)
    subject = subject_of(stored, is_raw(request))
    if wanted := download_format(request):
        return download(wanted, "quoted-by", chains.COLUMNS, chains.download(subject))
    return render_list(request, "_quoted_by", quoted_by_context(request, stored, subject))


@require_safe
def matched_to(request: HttpRequest, kind: str, object_id: ObjectId) -> HttpResponseBase:
    stored = object_or_404(kind, object_id)
    targets = matched_targets(subject_of(stored))
    if wanted := download_format(request):
        return download(wanted, "matched", same_target.COLUMNS, same_target.download(targets))
    return render_list(request, "_same_target", matched_context(request, stored, targets))


def tokens_context(request: HttpRequest, stored: Doc, subject: Subject) -> Doc:
    show, newest_first = _options(request)
    listing = users.tokens_of(subject, show, newest_first, request.GET.get("after"))
    ties = [tie for item in listing.items for tie in item["ties"]] if subject.grouped else []
    members = objects_by_id(ties)
    for tie in ties:
        tie["stored"] = members[tie["object_id"]]
    options = {"show": show, "newest_first": newest_first, "stored": stored, "subject": subject}
    return paged(request, f"{object_url(stored)}tokens/", listing) | options


def quoted_by_context(request: HttpRequest, stored: Doc, subject: Subject) -> Doc:
    listing = chains.quoting(subject, request.GET.get("after"))
    return paged(request, f"{object_url(stored)}quoted-by/", listing) | {"stored": stored}


def matched_targets(subject: Subject) -> list[str]:
    return sorted({target for match in matches_of_objects(subject.members) for target in match["targets"]})


def matched_context(request: HttpRequest, stored: Doc, targets: list[str]) -> Doc:
    listing = same_target.listing(targets, request.GET.get("after"))
    return paged(request, f"{object_url(stored)}matched/", listing) | {"stored": stored}


def _options(request: HttpRequest) -> tuple[str, bool]:
    order = choice(request, "order", ("oldest", "newest"), "oldest")
    return choice(request, "show", users.SHOWN, "all"), order == "newest"
