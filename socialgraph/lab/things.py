"""Invented objects, each known by its name alone."""

from typing import Any

from generators.contract.objects import Account, Content, Venue


def _common(name: str) -> dict[str, Any]:
    return {"platform": "x", "platform_key": name, "url": "", "outbound_urls": (), "metrics": {}, "data": {}}


def account(letter: str) -> Account:
    name = f"Account {letter}"
    return Account(
        **_common(name), handle=f"user_{letter.lower()}", name=name, bio=None, created_at=None, private=False
    )


def venue(letter: str, founder: Account | None = None) -> Venue:
    name = f"Venue {letter}"
    return Venue(
        **_common(name),
        subtype="community",
        handle=None,
        title=name,
        description=None,
        created_at=None,
        creator=founder,
    )


def post(number: int) -> Content:
    name = f"Post {number}"
    return Content(**_common(name), subtype="tweet", title=None, text=name, published_at=None)
