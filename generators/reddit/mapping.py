"""Reddit's replies as objects. Each kind counts its ids apart, so keys keep their prefix."""

from datetime import UTC, datetime

from generators.contract.objects import Account, Content, Venue
from generators.contract.text import links_in
from generators.reddit import fields, replies

HOME = "https://www.reddit.com"
DELETED = "[deleted]"


def account(user: replies.User) -> Account:
    page = user.subreddit or replies.ProfilePage()
    return Account(
        platform="reddit",
        platform_key=f"t2_{user.id}",
        url=f"{HOME}/user/{user.name}/",
        handle=user.name,
        name=page.title,
        bio=page.public_description,
        created_at=datetime.fromtimestamp(user.created_utc, UTC),
        private=False,
        outbound_urls=_links(page.public_description),
        metrics=fields.AccountMetrics(
            post_karma=user.link_karma, comment_karma=user.comment_karma, total_karma=user.total_karma
        ),
        data=fields.AccountData(employee=user.is_employee, verified_email=user.has_verified_email),
    )


def venue(reply: replies.Subreddit) -> Venue:
    return Venue(
        platform="reddit",
        platform_key=reply.name,
        url=f"{HOME}/r/{reply.display_name}/",
        subtype="subreddit",
        handle=reply.display_name,
        title=reply.title,
        description=reply.public_description,
        created_at=datetime.fromtimestamp(reply.created_utc, UTC),
        # `description` is the sidebar, where a project keeps its links.
        outbound_urls=_links(reply.public_description) + _links(reply.description),
        metrics=fields.SubredditMetrics(members=reply.subscribers),
        data=fields.SubredditData(
            access=reply.subreddit_type, adult=reply.over18, quarantined=reply.quarantine
        ),
    )


def is_deleted(reply: replies.Post | replies.Comment) -> bool:
    """Whether its author took it back. Reddit goes on serving what is left."""
    if isinstance(reply, replies.Post):
        return reply.removed_by_category in ("deleted", "author")
    return reply.author == reply.body == DELETED


def content(reply: replies.Post | replies.Comment) -> Content:
    return _post(reply) if isinstance(reply, replies.Post) else _comment(reply)


def _post(reply: replies.Post) -> Content:
    text = _text(reply.selftext)
    # `url` is then the post's own address or media. A crosspost's can be its original's relative path.
    own = reply.is_self or reply.is_reddit_media_domain or reply.is_gallery
    link = None if own or (reply.url or "").startswith("/") else reply.url
    return Content(
        platform="reddit",
        platform_key=reply.name,
        url=HOME + reply.permalink,
        subtype="post",
        title=reply.title,
        text=text,
        published_at=datetime.fromtimestamp(reply.created_utc, UTC),
        outbound_urls=[link, *_links(text)],
        metrics=fields.PostMetrics(
            score=reply.score,
            upvote_ratio=reply.upvote_ratio,
            comments=reply.num_comments,
            crossposts=reply.num_crossposts,
        ),
        data=fields.PostData(adult=reply.over_18, removed_by=reply.removed_by_category),
    )


def _comment(reply: replies.Comment) -> Content:
    return Content(
        platform="reddit",
        platform_key=reply.name,
        url=HOME + reply.permalink,
        subtype="comment",
        title=None,
        text=_text(reply.body),
        published_at=datetime.fromtimestamp(reply.created_utc, UTC),
        outbound_urls=_links(reply.body),
        metrics=fields.CommentMetrics(score=reply.score),
        data=fields.CommentData(post_key=reply.link_id, reply_to_key=reply.parent_id),
    )


def _text(markdown: str) -> str | None:
    return None if markdown in (DELETED, "[removed]") else markdown


def _links(markdown: str | None) -> list[str]:
    """Reddit's editor escapes underscores, inside URLs too."""
    return links_in((markdown or "").replace("\\_", "_"))
