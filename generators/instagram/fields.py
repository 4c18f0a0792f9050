"""The fields that Instagram's objects promise."""

from typing import TypedDict

from generators.contract.generator import Promise


class AccountMetrics(TypedDict):
    followers: int | None
    following: int | None
    posts: int | None


class AccountData(TypedDict):
    verified: bool | None
    business: bool | None
    category: str | None


class PostMetrics(TypedDict):
    likes: int | None
    comments: int | None
    views: int | None


class PostData(TypedDict):
    shortcode: str
    duration_seconds: float | None
    paid_partnership: bool | None


PROMISES = (
    Promise("account", None, AccountMetrics, AccountData),
    *(Promise("content", each, PostMetrics, PostData) for each in ("photo", "video", "reel", "carousel")),
)
