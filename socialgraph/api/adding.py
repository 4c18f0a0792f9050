"""Tokens as a request gives them, each stored or refused by itself."""

from pydantic import Field

from socialgraph.api.asking import Body
from socialgraph.intake import store
from socialgraph.intake.checking import BadToken, checked_token
from socialgraph.intake.listing import NewToken, Origin
from socialgraph.mongo import Doc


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


def add(given: list[GivenToken], username: str) -> list[Doc]:
    results: dict[int, Doc] = {}
    good: dict[int, NewToken] = {}
    for place, each in enumerate(given):
        try:
            good[place] = checked_token(**dict(each))
        except BadToken as error:
            results[place] = {"outcome": "refused", "reason": str(error)}
    stored = store.add_tokens(list(good.values()), Origin(f"person:{username}"))
    for place, added in zip(good, stored, strict=True):
        detail = {"reason": added.reason} if added.reason else {"token_id": added.token_id}
        results[place] = {"outcome": added.outcome, **detail}
    return [results[place] for place in range(len(given))]
