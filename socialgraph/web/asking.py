"""What a request asks for, or its refusal."""

from collections.abc import Collection

from bson import ObjectId
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from socialgraph.browse.objects import stored_object
from socialgraph.mongo import Doc
from socialgraph.reading import tokens_by_id


def is_raw(request: HttpRequest) -> bool:
    return request.GET.get("raw") == "1"


def choice(request: HttpRequest, name: str, choices: Collection[str], default: str = "") -> str:
    chosen = request.GET.get(name) or default
    if chosen != default and chosen not in choices:
        raise BadRequest(f"{name} is one of {', '.join(choices)}.")
    return chosen


def token_or_404(token_id: ObjectId) -> Doc:
    if token := tokens_by_id([token_id], None).get(token_id):
        return token
    raise Http404


def object_or_404(kind: str, object_id: ObjectId) -> Doc:
    if stored := stored_object(kind, object_id):
        return stored
    raise Http404
