from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from socialgraph.api.admission import STAFF
from socialgraph.api.asking import Body
from socialgraph.api.errors import ApiError
from socialgraph.api.routers.tokens import Waiting, in_full
from socialgraph.api.shapes.tokens import AddedRows, AddedToken
from socialgraph.intake import store
from socialgraph.intake.checking import BadToken, checked_token
from socialgraph.intake.listing import NewToken, Origin
from socialgraph.mongo import Doc

router = Router(tags=["Tokens"], auth=STAFF)


class GivenToken(Body):
    chain: str = Field(examples=["base"])
    address: str = Field(examples=[f"0x{'ab' * 20}"])
    name: str | None = Field(None, examples=["Acme"])
    symbol: str | None = Field(None, examples=["ACME"])
    urls: list[str] = Field([], examples=[["https://x.com/acme"]], fail_fast=True)
    launched_at: str | int | None = Field(
        None, description="ISO 8601, or a Unix time.", examples=["2024-11-23T13:09:18Z"]
    )


class GivenTokens(Body):
    tokens: list[GivenToken] = Field(max_length=store.BATCH, fail_fast=True)


@router.post("/tokens", response=AddedToken, summary="Add a token, and wait for its statuses and signals")
def add_token(request: HttpRequest, given: GivenToken, asked: Query[Waiting]) -> Doc:
    """Giving the same token again changes nothing, so a request can safely be repeated."""
    [result] = _add(request, [given])
    if result["outcome"] == "refused":
        raise ApiError(422, f"Not added: {result['reason']}.")
    return in_full(result["token_id"], asked) | result


@router.post("/tokens/bulk", response=AddedRows, summary="Add tokens in bulk")
def add_tokens(request: HttpRequest, given: GivenTokens) -> Doc:
    """A token with a bad value is refused alone. A body of the wrong shape is refused whole."""
    return {"results": _add(request, given.tokens)}


def _add(request: HttpRequest, given: list[GivenToken]) -> list[Doc]:
    results: dict[int, Doc] = {}
    good: dict[int, NewToken] = {}
    for place, each in enumerate(given):
        try:
            good[place] = checked_token(**dict(each))
        except BadToken as error:
            results[place] = {"outcome": "refused", "reason": str(error)}
    stored = store.add_tokens(list(good.values()), Origin(f"person:{request.user.get_username()}"))
    for place, added in zip(good, stored, strict=True):
        detail = {"reason": added.reason} if added.reason else {"token_id": added.token_id}
        results[place] = {"outcome": added.outcome, **detail}
    return [results[place] for place in range(len(given))]
