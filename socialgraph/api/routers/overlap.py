from datetime import date
from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from socialgraph.api.asking import AnyPlatform, Id, PagedView, View, one_of
from socialgraph.api.shapes.common import CountedPage, ObjectBrief, Shape, Tie, TokenName
from socialgraph.api.shapes.tokens import UrlBrief
from socialgraph.explorer import compare, periods
from socialgraph.explorer.overlap import Overlap
from socialgraph.explorer.queries import Listing
from socialgraph.explorer.ranking import RANKED_BY, Ranking
from socialgraph.mongo import now
from socialgraph.web.asking import token_or_404

router = Router(tags=["Overlap"])


class TiedObject(Tie):
    stored: ObjectBrief


class Pair(Shape):
    """Two tokens' ties to one object, or to members of one approved group."""

    mine: TiedObject
    theirs: TiedObject
    listed: bool = Field(description="Both list it. Otherwise one or both only quote it.")


class Overlapping(Shape):
    token: TokenName
    listed: int
    quoted: int
    shared: list[Pair]


class OverlapPage(CountedPage):
    items: list[Overlapping]


class Matched(Shape):
    token: TokenName
    url: UrlBrief
    stored: ObjectBrief


class Comparison(Shape):
    shared: list[Pair]
    only_mine: list[TiedObject] = Field(validation_alias="only_left")
    only_theirs: list[TiedObject] = Field(validation_alias="only_right")
    unconfirmed: list[UrlBrief] = Field(description="Both list its target, but it gave no object.")
    matched: list[Matched] = Field(description="Matched by a reviewer to an object that the other links.")


class Share(Shape):
    stored: ObjectBrief
    tokens: int
    listed: int
    quoted: int
    members: list[Id] | None = Field(None, description="Those of the approved group that it stands for.")


class SharePage(CountedPage):
    items: list[Share]


class Period(PagedView):
    period: Annotated[str, one_of(periods.LENGTHS)] = periods.ALL
    on: date | SkipJsonSchema[None] = Field(
        None, description="A day in the period, in UTC. By default today."
    )
    platform: AnyPlatform = None
    by: Annotated[str, one_of(RANKED_BY)] = "tokens"


@router.get("/tokens/{id:token_id}/overlap", response=OverlapPage, summary="List tokens that share objects")
def list_overlap(request: HttpRequest, token_id: Id, asked: Query[PagedView]) -> Listing:
    """Those that share the rarest objects come first."""
    token_or_404(token_id)
    return Overlap(token_id, asked.raw).page(asked.cursor, asked.limit)


@router.get("/tokens/{id:token_id}/overlap/{id:other_id}", response=Comparison, summary="Compare two tokens")
def compare_tokens(
    request: HttpRequest, token_id: Id, other_id: Id, asked: Query[View]
) -> compare.Comparison:
    return compare.compare(token_or_404(token_id), token_or_404(other_id), asked.raw)


@router.get("/shared", response=SharePage, summary="List the most shared objects")
def list_most_shared(request: HttpRequest, asked: Query[Period]) -> Listing:
    """Among the tokens that started in the period."""
    period = periods.name(asked.period, asked.on or now().date())
    return Ranking(period, asked.platform, asked.by, asked.raw).page(asked.cursor, asked.limit)
