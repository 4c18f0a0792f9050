"""twitterapi.io. It nests one level of quotes, and thins the accounts that it nests."""

from socialgraph.demo.simulator.messages import Request, Response, json
from socialgraph.demo.simulator.providers.x import things
from socialgraph.demo.simulator.world import Person, Place, Post, World

_SUCCESS = {"status": "success", "msg": "success"}
_SUSPENDED = {"unavailable": True, "message": "User is suspended", "unavailableReason": "Suspended"}


def handle(request: Request, world: World) -> Response:
    if not request.headers.get("X-API-Key"):
        return json({"error": "Forbidden", "message": "API key required.", "code": -1}, 403)
    match request.path.removeprefix("/twitter"), dict(request.query):
        case "/user/info", {"userName": name}:
            return _user_info(things.person_named(world, name))
        case "/user/batch_info_by_ids", {"userIds": ids}:
            people = (things.person_by_id(world, int(id)) for id in ids.split(","))
            return json(
                {"users": [_user(one) for one in people if one.state in ("live", "private")], **_SUCCESS}
            )
        case "/tweets", {"tweet_ids": ids}:
            return _tweets(world, ids.split(","))
        case "/community/info", {"community_id": id} if id.isdecimal():
            return _community(world, id)
    return json({"detail": "Not Found"}, 404)


def _user_info(person: Person | None) -> Response:
    if person is None or person.state == "gone":
        return json({"status": "error", "msg": "user not found", "data": None})
    return json({"data": _SUSPENDED if person.state == "suspended" else _user(person), **_SUCCESS})


def _tweets(world: World, ids: list[str]) -> Response:
    if len(ids) > 50:
        return json({"detail": "max 50 tweet_ids per request"}, 400)
    tweets = []
    for post in (things.post_of(world, id) for id in ids):
        original = things.post_of(world, post.quotes) if post.quotes else None
        nested = _tweet(world, original) if original and original.state == "live" else None
        if post.state == "live" and post.variant != "repost":
            tweets.append(_tweet(world, post) | {"quoted_tweet": nested})
        elif post.state == "live" and nested:
            wrapper = {
                "text": f"RT @someone: {nested['text']}"[:140],
                "isQuote": False,
                "retweeted_tweet": nested,
            }
            tweets.append(_tweet(world, post) | wrapper)
    return json({"tweets": tweets, "code": 0, **_SUCCESS})


def _community(world: World, id: str) -> Response:
    place = world.scripted(Place, "x", int(id)) or world.place("x", id)
    if place is None or place.state in ("gone", "suspended"):
        return json({"status": "error", "msg": "community not found", "community_info": None})
    founder = things.person_by_id(world, place.founder) if place.founder else None
    community = {
        "id": id,
        "name": place.title,
        "description": place.description,
        "created_at": things.in_words(place.created),
        "member_count": place.members,
        "moderator_count": place.id % 5,
        "join_policy": "RestrictedJoinRequestsRequireModeratorApproval"
        if place.state == "private"
        else "Open",
        "is_nsfw": False,
        "rules": [{"id": "1", "name": "Stay on topic", "description": ""}],
        "creator": {"id": str(founder.id), "screen_name": founder.handle} if founder else None,
    }
    return json({"community_info": community, **_SUCCESS})


def _urls(links: dict[str, str]) -> dict[str, object]:
    return {"urls": [{"url": short, "expanded_url": link} for short, link in links.items()]} if links else {}


def _user(person: Person) -> dict[str, object]:
    bio = things.shortened(person.bio)
    website = {things.short_link(person.link): person.link} if person.link else {}
    return _author(person) | {
        "description": bio.raw,
        "url": next(iter(website), None),
        "entities": {"description": _urls(bio.links), "url": _urls(website)},
        "protected": person.state == "private",
        "createdAt": person.created.isoformat(timespec="microseconds").replace("+00:00", "Z"),
    }


def _author(person: Person) -> dict[str, object]:
    return {
        "id": str(person.id),
        "userName": person.handle,
        "url": things.url_of(person),
        "name": person.name,
        "description": "",
        "location": "",
        "createdAt": things.in_words(person.created),
        "isVerified": False,
        "isBlueVerified": person.followers > 40_000,
        "verifiedType": None,
        "followers": person.followers,
        "following": person.id % 900,
        "statusesCount": person.id % 7_000,
        "favouritesCount": person.id % 3_000,
        "mediaCount": person.id % 200,
    }


def _tweet(world: World, post: Post) -> dict[str, object]:
    text = things.text_of(post)
    entities = _urls(text.links)
    if people := things.mentioned(world, post):
        entities["user_mentions"] = [{"id_str": str(one.id), "screen_name": one.handle} for one in people]
    return {
        "type": "tweet",
        "id": post.id,
        "text": text.raw,
        "createdAt": things.in_words(post.published),
        "lang": "en",
        "inReplyToId": "",
        "author": _author(things.author_of(world, post)),
        "entities": entities,
        "isRetweet": False,
        "isQuote": bool(post.quotes),
        "quoted_tweet": None,
        "retweeted_tweet": None,
        "likeCount": post.likes,
        "retweetCount": post.likes // 5,
        "replyCount": post.likes // 9,
        "quoteCount": post.likes // 40,
        "bookmarkCount": post.likes // 20,
        "viewCount": post.likes * 31,
    }
