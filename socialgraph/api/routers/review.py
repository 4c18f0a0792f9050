from typing import Annotated, cast

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from socialgraph import paging
from socialgraph.api.admission import REVIEWER
from socialgraph.api.asking import STORABLE, AnyPlatform, Body, Cursor, Id, Paging, one_of
from socialgraph.api.shapes.review import CandidatePage, Decision, DecisionPage, WholeCandidate
from socialgraph.models.candidate import MISSING_KEY, SAME_TITLE
from socialgraph.models.decision import UNDO, VERDICTS
from socialgraph.mongo import Doc
from socialgraph.review import candidates, decisions, log, queue
from socialgraph.review.describing import described
from socialgraph.review.standing import OPEN
from socialgraph.web.review.item import find
from socialgraph.web.review.reading import MAX_SEARCH, choices

router = Router(tags=["Review"])


class CandidateFilters(Cursor):
    state: Annotated[str, one_of(choices()["state"])] = OPEN
    kind: Annotated[str | None, one_of((SAME_TITLE, MISSING_KEY))] = None
    platform: AnyPlatform = None
    evidence: Annotated[str | None, one_of(filter(None, choices()["evidence"]))] = None
    q: str = Field("", max_length=MAX_SEARCH, description="A whole title, or a name.")


class DecisionFilters(Paging):
    q: str = Field(
        "", max_length=MAX_SEARCH, description="The id of an item or object, a title, or part of who or why."
    )
    verdict: Annotated[str | None, one_of((*VERDICTS, UNDO))] = None


class Reason(Body):
    reason: str = Field(min_length=1, max_length=decisions.MAX_REASON, pattern=STORABLE)


class Verdict(Reason):
    verdict: Annotated[str, one_of(VERDICTS)]
    stamp: Id = Field(description="The candidate's, as you read it.")
    object_ids: list[Id] | None = Field(None, description="By default every member.", fail_fast=True)


@router.get("/candidates", response=CandidatePage)
def list_candidates(request: HttpRequest, asked: Query[CandidateFilters]) -> paging.Page:
    """Strongest evidence first."""
    page = queue.page(queue.Filters(**asked.model_dump(exclude={"cursor"}, exclude_none=True)), asked.cursor)
    return paging.Page(described(page.items), page.cursor)


@router.get("/candidates/{id:candidate_id}", response=WholeCandidate)
def get_candidate(request: HttpRequest, candidate_id: Id) -> Doc:
    candidate = _described(find(candidate_id))
    return candidate | {"objects": candidates.members(candidate)}


@router.post("/candidates/{id:candidate_id}/decisions", response={201: Decision}, auth=REVIEWER)
def decide(request: HttpRequest, candidate_id: Id, given: Verdict) -> Doc:
    """Answers 409 `stale` if the item has changed, and 409 `refused` if an earlier decision conflicts."""
    _described(find(candidate_id))
    by = cast(User, request.user)
    return _described(
        decisions.decide(candidate_id, given.stamp, given.verdict, given.reason, by, given.object_ids)
    )


@router.get("/decisions", response=DecisionPage)
def list_decisions(request: HttpRequest, asked: Query[DecisionFilters]) -> paging.Page:
    """Newest first."""
    page = log.page(log.search(asked.q.strip(), asked.verdict or ""), asked.cursor, asked.limit)
    return paging.Page(described(page.items), page.cursor)


@router.get("/decisions/{id:decision_id}", response=Decision)
def get_decision(request: HttpRequest, decision_id: Id) -> Doc:
    return _described(log.entry(decision_id))


@router.post("/decisions/{id:decision_id}/undo", response={201: Decision}, auth=REVIEWER)
def undo_decision(request: HttpRequest, decision_id: Id, given: Reason) -> Doc:
    """The undo is a new entry of the log."""
    _described(log.entry(decision_id))
    return _described(decisions.undo(decision_id, given.reason, cast(User, request.user)))


def _described(item: Doc | None) -> Doc:
    if item is None:
        raise Http404
    return described([item])[0]
