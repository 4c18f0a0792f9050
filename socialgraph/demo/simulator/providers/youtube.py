"""YouTube's Data API. A person is a channel; a post is a playlist unless its id has 11 characters."""

from collections.abc import Callable

from socialgraph.demo.simulator.messages import Request, Response, json
from socialgraph.demo.simulator.world import Person, Post, World, number

Item = dict[str, object]


def post_id(n: int) -> str:
    return f"v{n:010d}"


def channel_id(person_id: int) -> str:
    return f"UC{person_id:022d}"


def url_of(thing: Person | Post) -> str:
    if isinstance(thing, Person):
        return f"https://www.youtube.com/@{thing.handle}"
    return f"https://www.youtube.com/{'watch?v' if len(thing.id) == 11 else 'playlist?list'}={thing.id}"


def failure(status: int, reason: str) -> Response:
    return json({"error": {"code": status, "message": "Refused.", "errors": [{"reason": reason}]}}, status)


def data_api(request: Request, world: World) -> Response:
    if not request.headers.get("X-Goog-Api-Key"):
        return failure(403, "forbidden")
    resource = request.path.removeprefix("/youtube/v3/")
    if resource not in _READERS:
        return failure(404, "notFound")
    if name := request.query.get("forHandle") or request.query.get("forUsername"):
        person = world.person("youtube", name.removeprefix("@"))
        found = [_channel(person, channel_id(person.id)) if person else None]
    else:
        ids = request.query.get("id", "").split(",")
        if len(ids) > 50 or not all(ids):
            return failure(400, "invalidFilters")
        found = [_READERS[resource](world, id) for id in ids]
    parts = {"id", *request.query.get("part", "").split(",")}
    items = [{part: value for part, value in item.items() if part in parts} for item in found if item]
    page: Item = {"kind": f"youtube#{resource[:-1]}ListResponse", "pageInfo": {"totalResults": len(items)}}
    if resource != "videos":
        items = items[: int(request.query.get("maxResults", 5))]
    return json(page | {"items": items} if items or resource != "channels" else page)


def _channel_by_id(world: World, id: str) -> Item | None:
    person_id = int(id[2:]) if id[2:].isdecimal() else number("channel", id)
    return _channel(world.person_by_id("youtube", person_id), id)


def _channel(person: Person, id: str) -> Item | None:
    if person.state != "live":
        return None
    return {
        "id": id,
        "snippet": {
            "title": person.name,
            "description": _with_link(person.bio, person.link),
            "customUrl": f"@{person.handle.lower()}",
            "publishedAt": person.created,
        },
        "statistics": {
            "viewCount": str(person.followers * 40),
            "subscriberCount": str(person.followers),
            "hiddenSubscriberCount": False,
            "videoCount": str(person.id % 90),
        },
    }


def _upload(world: World, id: str) -> Item | None:
    post = world.post("youtube", id)
    if post.state != "live":
        return None
    return {
        "id": id,
        "snippet": {
            "publishedAt": post.published,
            "channelId": channel_id(post.author or 0),
            "title": post.title,
            "description": _with_link(post.text, post.link),
            "liveBroadcastContent": "none",
        },
        "contentDetails": {"duration": "PT3M20S"} if len(id) == 11 else {"itemCount": post.likes % 40},
        "status": {"privacyStatus": "public"},
        "statistics": {
            "viewCount": str(post.likes * 30),
            "likeCount": str(post.likes),
            "commentCount": str(post.likes // 12),
        },
    }


def _with_link(text: str, link: str | None) -> str:
    """A description is the only place for a link."""
    return f"{text}\n{link}" if link else text


_READERS: dict[str, Callable[[World, str], Item | None]] = {
    "videos": _upload,
    "playlists": _upload,
    "channels": _channel_by_id,
}
HOSTS = {"www.googleapis.com": data_api}
