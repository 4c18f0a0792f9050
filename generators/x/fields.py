"""What X's objects promise. Both providers fill the same names."""

from typing import TypedDict

from generators.contract.generator import Nothing, Promise


class AccountMetrics(TypedDict):
    followers: int | None
    following: int | None
    posts: int | None
    likes: int | None
    media: int | None


class AccountData(TypedDict):
    location: str | None
    # "individual", "organization" or "government".
    verified: str | None


class PostMetrics(TypedDict):
    likes: int | None
    reposts: int | None
    replies: int | None
    quotes: int | None
    bookmarks: int | None
    views: int | None


class PostData(TypedDict):
    reply_to: str | None


class CommunityMetrics(TypedDict):
    members: int | None
    moderators: int | None


class CommunityData(TypedDict):
    join_policy: str | None
    nsfw: bool | None
    rules: list[str]


PROMISES = (
    Promise("account", None, AccountMetrics, AccountData),
    Promise("venue", "community", CommunityMetrics, CommunityData),
    Promise("content", "tweet", PostMetrics, PostData),
    Promise("content", "repost", Nothing, Nothing),
    Promise("content", "trend", Nothing, Nothing),
    Promise("content", "search", Nothing, Nothing, refreshed=False),
    Promise("content", "intent", Nothing, Nothing, refreshed=False),
)
