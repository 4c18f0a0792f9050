"""The Data API's replies as objects."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC

from generators.contract.objects import Account, Content
from generators.contract.text import links_in
from generators.youtube.fields import (
    ChannelData,
    ChannelMetrics,
    PlaylistData,
    PlaylistMetrics,
    VideoData,
    VideoMetrics,
)
from generators.youtube.replies import Channel, Upload

SITE = "https://www.youtube.com"


@dataclass(frozen=True, slots=True)
class Published:
    content: Content
    channel_id: str


def channel(reply: Channel) -> Account:
    snippet, counts = reply.snippet, reply.statistics
    custom_url = snippet.custom_url or ""
    return Account(
        platform="youtube",
        platform_key=reply.id,
        url=f"{SITE}/channel/{reply.id}",
        # Without the @ it is an old /c/ name, which may be another channel's handle.
        handle=custom_url[1:] if custom_url.startswith("@") else None,
        name=snippet.title,
        bio=snippet.description,
        created_at=snippet.published_at.astimezone(UTC),
        private=False,
        outbound_urls=links_in(snippet.description),
        metrics=ChannelMetrics(
            subscribers=None if counts.hidden_subscriber_count else counts.subscriber_count,
            views=counts.view_count,
            videos=counts.video_count,
        ),
        data=ChannelData(country=snippet.country),
    )


def video(reply: Upload) -> Published:
    counts, duration = reply.statistics, reply.content_details.duration
    broadcast = reply.snippet.live_broadcast_content
    metrics = VideoMetrics(views=counts.view_count, likes=counts.like_count, comments=counts.comment_count)
    data = VideoData(
        # A broadcast that has not ended comes with a length of zero.
        duration_seconds=int(duration.total_seconds()) if duration else None,
        tags=reply.snippet.tags,
        broadcast=None if broadcast == "none" else broadcast,
        privacy=reply.status.privacy_status,
    )
    return _published(reply, "video", f"{SITE}/watch?v={reply.id}", metrics, data)


def playlist(reply: Upload) -> Published:
    metrics = PlaylistMetrics(videos=reply.content_details.item_count)
    data = PlaylistData(privacy=reply.status.privacy_status)
    return _published(reply, "playlist", f"{SITE}/playlist?list={reply.id}", metrics, data)


def _published(
    reply: Upload, subtype: str, url: str, metrics: Mapping[str, object], data: Mapping[str, object]
) -> Published:
    content = Content(
        platform="youtube",
        platform_key=reply.id,
        subtype=subtype,
        url=url,
        title=reply.snippet.title,
        text=reply.snippet.description,
        published_at=reply.snippet.published_at.astimezone(UTC),
        outbound_urls=links_in(reply.snippet.description),
        metrics=metrics,
        data=data,
    )
    return Published(content, reply.snippet.channel_id)
