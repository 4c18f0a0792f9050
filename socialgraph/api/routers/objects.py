from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Query, Router

from socialgraph import paging
from socialgraph.api.asking import Cursor, Id, PagedView, Paging, View, one_of
from socialgraph.api.shapes import objects as shapes
from socialgraph.api.shapes.common import Kind
from socialgraph.explorer import chains, same_target, users
from socialgraph.explorer.object_answer import object_answer
from socialgraph.explorer.queries import Listing
from socialgraph.explorer.subjects import subject_of
from socialgraph.mongo import Doc
from socialgraph.refresh import history
from socialgraph.web.asking import object_or_404
from socialgraph.web.explorer.objects import matched_targets

router = Router(tags=["Objects"])

OBJECT = "/objects/{kind}/{id:object_id}"
CONTENT = "/objects/content/{id:object_id}"


class TokenChoice(PagedView):
    show: Annotated[str, one_of(users.SHOWN)] = "all"
    order: Literal["oldest", "newest"] = "oldest"


@router.get(OBJECT, response=shapes.AnyObject, summary="Get an account, venue or content")
def get_object(request: HttpRequest, kind: Kind, object_id: Id, asked: Query[View]) -> Doc:
    stored = object_or_404(kind, object_id)
    subject = subject_of(stored, asked.raw)
    answer = object_answer(stored, subject, users.standing_of(subject), asked.raw)
    return stored | {"members": subject.members, "answer": answer}


@router.get(f"{OBJECT}/tokens", response=shapes.TiedTokenPage, summary="List the tokens that link it")
def list_linking_tokens(
    request: HttpRequest, kind: Kind, object_id: Id, asked: Query[TokenChoice]
) -> Listing:
    subject = subject_of(object_or_404(kind, object_id), asked.raw)
    return users.tokens_of(subject, asked.show, asked.order == "newest", asked.cursor, asked.limit)


@router.get(f"{OBJECT}/matched", response=shapes.TokenNamePage, summary="List the tokens matched to it")
def list_matched_tokens(request: HttpRequest, kind: Kind, object_id: Id, asked: Query[Paging]) -> Listing:
    """They list a name that gave no object, and that a reviewer matched to this one. A match is no link."""
    targets = matched_targets(subject_of(object_or_404(kind, object_id)))
    return same_target.listing(targets, asked.cursor, asked.limit)


@router.get(f"{OBJECT}/metrics", response=shapes.Series, summary="Get its numbers over time")
def get_metrics(request: HttpRequest, kind: Kind, object_id: Id) -> Doc:
    """A long series is thinned evenly, and keeps its first point and its newest."""
    object_or_404(kind, object_id)
    points = history.points(object_id)
    return {"points": points, "thinned": len(points) == history.MOST_POINTS}


@router.get(f"{OBJECT}/changes", response=shapes.ChangePage, summary="List what refresh replaced")
def list_changes(request: HttpRequest, kind: Kind, object_id: Id, asked: Query[Cursor]) -> paging.Page:
    object_or_404(kind, object_id)
    return history.changes(object_id, asked.cursor)


@router.get(f"{CONTENT}/chain", response=shapes.Chain, summary="Get what a content quotes, to the end")
def get_chain(request: HttpRequest, object_id: Id) -> chains.Chain:
    return chains.chain_of(object_or_404("content", object_id))


@router.get(f"{CONTENT}/quoted-by", response=shapes.PostPage, summary="List the contents that quote it")
def list_quoting(request: HttpRequest, object_id: Id, asked: Query[PagedView]) -> Listing:
    subject = subject_of(object_or_404("content", object_id), asked.raw)
    return chains.quoting(subject, asked.cursor, asked.limit)
