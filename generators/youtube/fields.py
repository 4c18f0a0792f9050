from typing import TypedDict

from generators.contract.generator import Promise


class ChannelMetrics(TypedDict):
    subscribers: int | None
    views: int | None
    videos: int | None


class ChannelData(TypedDict):
    country: str | None


class VideoMetrics(TypedDict):
    views: int | None
    likes: int | None
    comments: int | None


class VideoData(TypedDict):
    duration_seconds: int | None
    tags: list[str]
    # "live" or "upcoming".
    broadcast: str | None
    privacy: str | None


class PlaylistMetrics(TypedDict):
    videos: int | None


class PlaylistData(TypedDict):
    privacy: str | None


PROMISES = (
    Promise("account", None, ChannelMetrics, ChannelData),
    Promise("content", "video", VideoMetrics, VideoData),
    Promise("content", "playlist", PlaylistMetrics, PlaylistData),
)
