"""Instagram's replies as objects."""

from datetime import UTC, datetime

from generators.contract.objects import Account, Content, Mention
from generators.contract.text import links_in
from generators.instagram import fields, replies

HOME = "https://www.instagram.com"
_SUBTYPES = {"XDTGraphImage": "photo", "XDTGraphVideo": "video", "XDTGraphSidecar": "carousel"}


def post_url(shortcode: str) -> str:
    return f"{HOME}/p/{shortcode}/"


def account(user: replies.User) -> Account:
    links = [link.url for link in user.bio_links or ()]
    return Account(
        platform="instagram",
        platform_key=user.id,
        url=f"{HOME}/{user.username}/",
        handle=user.username,
        name=user.full_name,
        bio=user.biography,
        created_at=None,
        private=user.is_private,
        outbound_urls=[user.external_url, *links, *links_in(user.biography)],
        metrics=fields.AccountMetrics(
            followers=_count(user.edge_followed_by),
            following=_count(user.edge_follow),
            posts=_count(user.edge_owner_to_timeline_media),
        ),
        data=fields.AccountData(
            verified=user.is_verified, business=user.is_business_account, category=user.category_name or None
        ),
    )


def post(reply: replies.Post) -> Content:
    text = reply.captions[0].text if reply.captions else None
    is_reel = reply.product_type == "clips"
    named = [*(tag.user for tag in reply.tags or ()), *(reply.coauthor_producers or ())]
    # A view count can be 0 beside the real count of plays, so a 0 there says nothing.
    plays = reply.video_play_count
    return Content(
        platform="instagram",
        platform_key=reply.id,
        url=post_url(reply.shortcode),
        subtype="reel" if is_reel else _SUBTYPES[reply.typename],
        title=None,
        text=text,
        published_at=datetime.fromtimestamp(reply.taken_at_timestamp, UTC),
        mentions=tuple(dict.fromkeys(Mention(user.id, user.username) for user in named if user and user.id)),
        outbound_urls=links_in(text),
        metrics=fields.PostMetrics(
            likes=_count(reply.edge_media_preview_like),
            comments=_count(reply.edge_media_to_parent_comment),
            views=_shown(plays if is_reel or plays else reply.video_view_count or None),
        ),
        data=fields.PostData(
            shortcode=reply.shortcode,
            duration_seconds=reply.video_duration,
            paid_partnership=reply.is_paid_partnership,
        ),
    )


def _count(edge: replies.Count | None) -> int | None:
    return _shown(edge.count) if edge else None


def _shown(count: int | None) -> int | None:
    """A hidden count arrives as -1."""
    return None if count is None or count < 0 else count
