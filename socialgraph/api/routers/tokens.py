from typing import Annotated

from bson import ObjectId
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from socialgraph import paging
from socialgraph.api import limits, waiting
from socialgraph.api.adding import GivenToken, GivenTokens, add
from socialgraph.api.admission import STAFF
from socialgraph.api.asking import AnyPlatform, AnyStatus, Id, Paging, View, one_of
from socialgraph.api.errors import ApiError
from socialgraph.api.shapes.tokens import AddedRows, AddedToken, LinkPage, Token, TokenPage, UrlBrief
from socialgraph.browse import token_list
from socialgraph.browse.listed_urls import listed_urls
from socialgraph.browse.search import MAX_QUERY
from socialgraph.explorer.answer import token_answer
from socialgraph.explorer.flags import FLAGS
from socialgraph.intake.addresses import canonical_chain
from socialgraph.intake.checking import MAX_CHAIN
from socialgraph.models.token import DISCOVERED, WATCHED
from socialgraph.models.token_link import TokenLink
from socialgraph.mongo import Doc, rows
from socialgraph.paging import Page
from socialgraph.web.asking import token_or_404

router = Router(tags=["Tokens"])

_FIELDS = token_list.ROW_FIELDS | {f"social_urls.{name}": True for name in UrlBrief.model_fields}


class TokenFilters(Paging):
    q: str = Field("", max_length=MAX_QUERY, description="An address, or the start of a name or symbol.")
    chain: str = Field("", max_length=MAX_CHAIN)
    platform: AnyPlatform = None
    status: AnyStatus = Field(None, description="With `platform`, it is asked of the same URL.")
    tracking: Annotated[str | None, one_of((WATCHED, DISCOVERED))] = None
    signal: Annotated[str | None, one_of(FLAGS)] = None
    sort: Annotated[str | None, one_of(("newest", "earlier"))] = Field(
        None, description="By default the best match, or the newest. `earlier`: most earlier users first."
    )


class Waiting(View):
    wait: float = Field(
        0,
        ge=0,
        le=limits.WAIT_SECONDS,
        description="Seconds to wait for `settled`. A busy server may answer sooner: then ask again.",
    )


@router.get("/tokens", response=TokenPage)
def list_tokens(request: HttpRequest, asked: Query[TokenFilters]) -> Page:
    filters = asked.model_dump(exclude={"cursor", "limit"}, exclude_none=True)
    choice = token_list.Choice(**filters | {"chain": canonical_chain(asked.chain)})
    return token_list.list_tokens(choice, asked.cursor, asked.limit, _FIELDS)


@router.post("/tokens", response=AddedToken, auth=STAFF, summary="Add a token, and wait for its results")
def add_token(request: HttpRequest, given: GivenToken, asked: Query[Waiting]) -> Doc:
    """Giving the same token again changes nothing, so a request can safely be repeated."""
    [result] = add([given], request.user.get_username())
    if result["outcome"] == "refused":
        raise ApiError(422, f"Not added: {result['reason']}.")
    return _in_full(result["token_id"], asked) | result


@router.post("/tokens/bulk", response=AddedRows, auth=STAFF, summary="Add tokens in bulk")
def add_tokens(request: HttpRequest, given: GivenTokens) -> Doc:
    """A token with a bad value is refused alone. A body of the wrong shape is refused whole."""
    return {"results": add(given.tokens, request.user.get_username())}


@router.get("/tokens/{id:token_id}", response=Token, summary="Get a token, with its statuses and signals")
def get_token(request: HttpRequest, token_id: Id, asked: Query[Waiting]) -> Doc:
    return _in_full(token_id, asked)


@router.get("/tokens/{id:token_id}/links", response=LinkPage)
def list_links(request: HttpRequest, token_id: Id, asked: Query[Paging]) -> paging.Page:
    """Each look at a URL appends a set of links under a new `observation_id`."""
    token_or_404(token_id)
    order = [("observation_id", 1), ("object_id", 1)]
    return paging.page(rows(TokenLink), {"token_id": token_id}, order, asked.cursor, asked.limit)


def _in_full(token_id: ObjectId, asked: Waiting) -> Doc:
    settled = waiting.settles(token_id, asked.wait)
    token = token_or_404(token_id)
    urls = [
        vars(each) | each.url | {"history": each.history, "waiting": each.waiting}
        for each in listed_urls(token)
    ]
    answer = [section.as_data() for section in token_answer(token, asked.raw)]
    return token | {"settled": settled, "social_urls": urls, "answer": answer}
