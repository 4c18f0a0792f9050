"""The fields that Reddit's objects promise."""

from typing import TypedDict

from generators.contract.generator import Promise


class AccountMetrics(TypedDict):
    post_karma: int | None
    comment_karma: int | None
    total_karma: int | None


class AccountData(TypedDict):
    employee: bool | None
    verified_email: bool | None


class SubredditMetrics(TypedDict):
    members: int | None


class SubredditData(TypedDict):
    access: str
    adult: bool | None
    quarantined: bool | None


class PostMetrics(TypedDict):
    score: int | None
    upvote_ratio: float | None
    comments: int | None
    crossposts: int | None


class PostData(TypedDict):
    adult: bool | None
    removed_by: str | None


class CommentMetrics(TypedDict):
    score: int | None


class CommentData(TypedDict):
    post_key: str
    reply_to_key: str


PROMISES = (
    Promise("account", None, AccountMetrics, AccountData),
    Promise("venue", "subreddit", SubredditMetrics, SubredditData),
    Promise("content", "post", PostMetrics, PostData),
    Promise("content", "comment", CommentMetrics, CommentData),
)
