"""Version 2 of FxTwitter's API. It nests one level of quotes."""

from socialgraph.demo.simulator.messages import Request, Response, json
from socialgraph.demo.simulator.providers.x import things
from socialgraph.demo.simulator.world import Person, Post, World

HOST = "api.fxtwitter.com"
_NO_USER = {"code": 404, "message": "User not found"}
_NO_STATUS = {"status": None, "thread": None, "author": None, "code": 404}
_REASONS = {"gone": "deleted", "suspended": "suspended", "private": "private"}


def handle(request: Request, world: World) -> Response:
    if not request.headers.get("User-Agent"):
        return json({"error": "Identify yourself with a User-Agent header"}, 401)
    route, _, key = request.path.rpartition("/")
    if route == "/2/profile":
        return _profile(world, key)
    if route == "/2/status" and key.isdecimal():
        return _status(world, key)
    return json({"code": 400, "message": "Bad request"}, 400)


def finds_nothing(request: Request, right: Response) -> Response:
    """The fault in which it has lost X, and says of everything that it does not exist."""
    if request.host != HOST:
        return right
    return json(_NO_USER if request.path.startswith("/2/profile") else _NO_STATUS, 404)


def _profile(world: World, key: str) -> Response:
    by_id = key.startswith("id:") and key[3:].isdecimal()
    person = things.person_by_id(world, int(key[3:])) if by_id else things.person_named(world, key)
    if person is None or person.state == "gone":
        return json(_NO_USER, 404)
    if person.state == "suspended":
        return json(
            {"code": 404, "message": "User is suspended", "reason": "suspended", "id": str(person.id)}, 404
        )
    return json({"code": 200, "message": "OK", "user": _user(person)})


def _status(world: World, id: str) -> Response:
    post = things.post_of(world, id)
    reposted_by = None
    if post.state == "live" and post.variant == "repost" and post.quotes:
        reposter = things.author_of(world, post)
        reposted_by = {"id": str(reposter.id), "name": reposter.name, "screen_name": reposter.handle}
        post = things.post_of(world, post.quotes)
    if post.state == "gone":
        return json(_NO_STATUS, 404)
    if post.state == "private":
        return json(_NO_STATUS | {"code": 401}, 401)
    status = _post(world, post)
    if post.state == "suspended":
        return json(_NO_STATUS | {"status": status}, 404)
    status["reposted_by"] = reposted_by
    if post.quotes:
        status["quote"] = _post(world, things.post_of(world, post.quotes))
    return json({"status": status, "thread": None, "author": status["author"], "code": 200})


def _user(person: Person) -> dict[str, object]:
    verified = person.followers > 40_000
    return {
        "type": "profile",
        "id": str(person.id),
        "screen_name": person.handle,
        "url": things.url_of(person),
        "name": person.name,
        "description": person.bio,
        "location": "",
        "avatar_url": f"https://pbs.twimg.com/profile_images/{person.id}/a_normal.jpg",
        "joined": things.in_words(person.created),
        "protected": person.state == "private",
        "website": {"url": person.link, "display_url": person.link} if person.link else None,
        "verification": {"verified": verified, "type": "individual" if verified else None},
        "followers": person.followers,
        "following": person.id % 900,
        "statuses": person.id % 7_000,
        "likes": person.id % 3_000,
        "media_count": person.id % 200,
    }


def _post(world: World, post: Post) -> dict[str, object]:
    if post.state != "live":
        return {"type": "tombstone", "provider": "twitter", "reason": _REASONS[post.state], "id": post.id}
    author = things.author_of(world, post)
    text = things.text_of(post)
    facets = [{"type": "url", "original": short, "replacement": link} for short, link in text.links.items()]
    facets += (
        {"type": "mention", "original": person.handle, "id": str(person.id)}
        for person in things.mentioned(world, post)
    )
    return {
        "type": "status",
        "id": post.id,
        "url": f"https://x.com/{author.handle}/status/{post.id}",
        "text": post.text,
        "raw_text": {"text": text.raw, "facets": facets},
        "author": _user(author),
        "created_at": things.in_words(post.published),
        "created_timestamp": int(post.published.timestamp()),
        "lang": "en",
        "replying_to": None,
        "reposted_by": None,
        "media": {},
        "likes": post.likes,
        "reposts": post.likes // 5,
        "replies": post.likes // 9,
        "quotes": post.likes // 40,
        "bookmarks": post.likes // 20,
        "views": post.likes * 31,
        "provider": "twitter",
    }
