from generators.contract.absences import NO_SUCH_POST
from generators.contract.errors import unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.x import objects
from generators.x.fields import AccountMetrics, PostMetrics
from generators.x.fxtwitter.replies import Status, Tombstone, User
from generators.x.objects import Named, Post
from generators.x.text import expand, is_written


def account(user: User) -> Account:
    return objects.account(
        id=user.id,
        handle=user.screen_name,
        name=user.name,
        bio=expand(user.description, {}),
        created_at=user.joined,
        private=user.protected,
        website=user.website.url if user.website else None,
        location=user.location,
        verified=user.verification.type if user.verification else None,
        metrics=AccountMetrics(
            followers=user.followers,
            following=user.following,
            posts=user.statuses,
            likes=user.likes,
            media=user.media_count,
        ),
    )


def post(id: str, status: Status) -> Post:
    """The answer for `id`. A repost's id is answered with the original."""
    if status.id == id:
        return _post(status)
    if status.reposted_by is None:
        raise unreadable("another_post")
    reposter = Named(status.reposted_by.id, status.reposted_by.screen_name)
    return Post(objects.repost(id), reposter, _post(status))


def _post(status: Status) -> Post:
    facets = status.raw_text.facets
    links = (facet.replacement for facet in facets if facet.type == "url")
    content = objects.tweet(
        id=status.id,
        text=expand(status.text, {}),
        published_at=status.created_timestamp,
        links=[link for link in links if link and is_written(link)],
        mentions=((facet.id, facet.original) for facet in facets if facet.type == "mention"),
        reply_to=status.replying_to.status if status.replying_to else None,
        metrics=PostMetrics(
            likes=status.likes,
            reposts=status.reposts,
            replies=status.replies,
            quotes=status.quotes,
            bookmarks=status.bookmarks,
            views=status.views,
        ),
    )
    return Post(content, account(status.author), _original(status.quote) if status.quote else None)


def _original(quote: Status | Tombstone) -> Post | str | Absent:
    if isinstance(quote, Status):
        return _post(quote)
    # "unavailable" is also what it says of a quote that X merely did not nest.
    return quote.id if quote.id and quote.reason == "unavailable" else NO_SUCH_POST
