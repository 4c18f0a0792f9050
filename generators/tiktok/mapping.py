"""TikTok's replies as objects. Posts and sounds have ids of one form, so all but posts get a prefix."""

from datetime import UTC, datetime
from urllib.parse import quote

from generators.contract.objects import Account, Content, Mention
from generators.contract.text import links_in
from generators.tiktok import fields, replies

HOME = "https://www.tiktok.com"
SOUND_PREFIX = "music:"


def post_url(handle: str | None, id: str, form: str = "video") -> str:
    """TikTok finds a post by its id, whatever the handle."""
    return f"{HOME}/@{handle or '_'}/{form}/{id}"


def account(user: replies.User, stats: replies.UserStats) -> Account:
    return Account(
        platform="tiktok",
        platform_key=user.id,
        url=f"{HOME}/@{user.handle}",
        handle=user.handle,
        name=user.nickname,
        bio=user.signature,
        created_at=_time(user.created),
        private=user.private,
        outbound_urls=[user.bio_link.link if user.bio_link else None, *links_in(user.signature)],
        metrics=fields.AccountMetrics(
            followers=stats.followers, following=stats.following, likes=stats.hearts, posts=stats.videos
        ),
        data=fields.AccountData(verified=user.verified),
    )


def post(reply: replies.Post) -> Content:
    subtype = "photo" if reply.image_post_info else "video"
    extras = reply.text_extra or []
    counts = reply.statistics
    milliseconds = reply.video.milliseconds if reply.video else None
    return Content(
        platform="tiktok",
        platform_key=reply.aweme_id,
        url=post_url(reply.author.unique_id, reply.aweme_id, subtype),
        subtype=subtype,
        title=None,
        text=reply.desc,
        published_at=_time(reply.create_time),
        # The text shows a mentioned account's name, not its handle.
        mentions=tuple(dict.fromkeys(Mention(each.user_id, None) for each in extras if each.user_id)),
        outbound_urls=links_in(reply.desc),
        metrics=fields.PostMetrics(
            views=counts.play_count,
            likes=counts.digg_count,
            comments=counts.comment_count,
            shares=counts.share_count,
            saves=counts.collect_count,
        ),
        data=fields.PostData(
            region=reply.region,
            duration_seconds=milliseconds / 1000 if milliseconds else None,
            hashtags=[each.hashtag_name for each in extras if each.hashtag_name],
            sound_id=reply.music.id_str if reply.music else None,
        ),
    )


def sound(reply: replies.Sound) -> Content:
    return Content(
        platform="tiktok",
        platform_key=SOUND_PREFIX + reply.id_str,
        url=f"{HOME}/music/sound-{reply.id_str}",
        subtype="sound",
        title=reply.title,
        text=None,
        published_at=_time(reply.create_time),
        outbound_urls=(),
        metrics=fields.SoundMetrics(posts=reply.user_count),
        data=fields.SoundData(
            artist=reply.author or None, duration_seconds=reply.duration, original=reply.is_original_sound
        ),
    )


def tag(name: str) -> Content:
    return _words("tag", name, f"#{name}", f"{HOME}/tag/{quote(name, safe='')}")


def search(query: str) -> Content:
    return _words("search", query, query, f"{HOME}/search?q={quote(query, safe='')}")


def _words(subtype: str, key: str, text: str, url: str) -> Content:
    return Content(
        platform="tiktok",
        platform_key=f"{subtype}:{key}",
        url=url,
        subtype=subtype,
        title=None,
        text=text,
        published_at=None,
        outbound_urls=(),
        metrics={},
        data={},
    )


def _time(seconds: int | None) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds else None
