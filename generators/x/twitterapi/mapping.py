from datetime import datetime

from generators.contract.absences import NO_SUCH_POST, SUSPENDED
from generators.contract.errors import unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account, Venue
from generators.contract.text import links_in
from generators.x import objects
from generators.x.fields import AccountMetrics, CommunityData, CommunityMetrics, PostMetrics
from generators.x.objects import Named, Post
from generators.x.text import expand, is_short_link, is_written, unescape
from generators.x.times import time_of
from generators.x.twitterapi.replies import Community, Links, Stub, Tweet, Unavailable, User, UserEntities

_VERIFIED = {"Business": "organization", "Government": "government"}


def account(user: User | Unavailable) -> Account | Absent:
    if isinstance(user, Unavailable):
        if "suspend" in (user.unavailable_reason or "").lower():
            return SUSPENDED
        raise unreadable("account_unavailable")
    bio = user.profile_bio
    places = [user.entities or UserEntities(), (bio and bio.entities) or UserEntities()]
    bio_links = {short: full for place in places for short, full in _links(place.description).items()}
    websites = (full for place in places for full in _links(place.url).values())
    # `url` is either the website's short link or the profile's own address.
    unexpanded = user.url if user.url and is_short_link(user.url) else None
    checked = "individual" if user.is_blue_verified or user.verified_type else None
    return objects.account(
        id=user.id,
        handle=user.user_name,
        name=user.name,
        bio=expand((bio and bio.description) or user.description, bio_links),
        created_at=user.created_at,
        private=user.protected,
        website=next(websites, unexpanded),
        location=user.location,
        verified=_VERIFIED.get(user.verified_type or "", checked),
        metrics=AccountMetrics(
            followers=user.followers,
            following=user.following,
            posts=user.statuses_count,
            likes=user.favourites_count,
            media=user.media_count,
        ),
    )


def post(tweet: Tweet) -> Post:
    # A nested author lacks the website and often the bio.
    author = Named(tweet.author.id, tweet.author.handle)
    # `isRetweet` is false on a retweet.
    if tweet.retweeted_tweet and tweet.retweeted_tweet.id:
        return Post(objects.repost(tweet.id), author, _original(tweet.retweeted_tweet))
    links = _links(tweet.entities)
    mentions = (tweet.entities and tweet.entities.user_mentions) or []
    content = objects.tweet(
        id=tweet.id,
        text=unescape(expand(tweet.text, links)),
        published_at=tweet.created_at,
        links=list(links.values()),
        mentions=((mention.id_str, mention.screen_name) for mention in mentions),
        reply_to=tweet.in_reply_to_id,
        metrics=PostMetrics(
            likes=tweet.like_count,
            reposts=tweet.retweet_count,
            replies=tweet.reply_count,
            quotes=tweet.quote_count,
            bookmarks=tweet.bookmark_count,
            views=tweet.view_count,
        ),
    )
    if tweet.quoted_tweet and tweet.quoted_tweet.model_fields_set:
        return Post(content, author, _original(tweet.quoted_tweet))
    return Post(content, author, NO_SUCH_POST if tweet.is_quote else None)


def venue(community: Community) -> Venue:
    created = community.created_at
    return Venue(
        platform="x",
        platform_key=community.id,
        subtype="community",
        url=f"https://x.com/i/communities/{community.id}",
        handle=None,
        title=community.name,
        description=community.description,
        created_at=created if isinstance(created, datetime) else time_of(community.id),
        outbound_urls=links_in(community.description),
        metrics=CommunityMetrics(members=community.member_count, moderators=community.moderator_count),
        data=CommunityData(
            join_policy=community.join_policy,
            nsfw=community.is_nsfw,
            rules=[rule.name for rule in community.rules or ()],
        ),
    )


def _original(nested: Tweet | Stub) -> Post | str | Absent:
    return post(nested) if isinstance(nested, Tweet) else nested.id or NO_SUCH_POST


def _links(links: Links | None) -> dict[str, str]:
    pairs = ((link.url, link.expanded_url) for link in (links and links.urls) or ())
    return {short or full: full for short, full in pairs if full and is_written(full)}
