"""The fields that TikTok's objects promise."""

from typing import TypedDict

from generators.contract.generator import Nothing, Promise


class AccountMetrics(TypedDict):
    followers: int | None
    following: int | None
    likes: int | None
    posts: int | None


class AccountData(TypedDict):
    verified: bool | None


class PostMetrics(TypedDict):
    views: int | None
    likes: int | None
    comments: int | None
    shares: int | None
    saves: int | None


class PostData(TypedDict):
    region: str | None
    duration_seconds: float | None
    hashtags: list[str]
    sound_id: str | None


class SoundMetrics(TypedDict):
    posts: int | None


class SoundData(TypedDict):
    artist: str | None
    duration_seconds: float | None
    original: bool | None


PROMISES = (
    Promise("account", None, AccountMetrics, AccountData),
    Promise("content", "video", PostMetrics, PostData),
    Promise("content", "photo", PostMetrics, PostData),
    Promise("content", "sound", SoundMetrics, SoundData),
    Promise("content", "tag", Nothing, Nothing, refreshed=False),
    Promise("content", "search", Nothing, Nothing, refreshed=False),
)
