"""TikTok's short links, and its endpoints at ScrapeCreators. A `Post`'s variant is `photo` or `sound`."""

import re
from collections.abc import Mapping

from socialgraph.demo.simulator.messages import Request, Response, redirect
from socialgraph.demo.simulator.providers._links import derived_post, scripted_destination
from socialgraph.demo.simulator.world import Person, Place, Post, World

HOME = "https://www.tiktok.com"
_NOT_FOUND = {"error": "not_found", "errorStatus": 404}

Answer = tuple[int, dict[str, object]]


def post_id(n: int) -> str:
    return str(7_400_000_000_000_000_000 + n)


def url_of(thing: Person | Place | Post) -> str:
    if not isinstance(thing, Post):
        return f"{HOME}/@{thing.handle}"
    if thing.variant == "sound":
        return f"{HOME}/music/sound-{thing.id}"
    return f"{HOME}/@/{'photo' if thing.variant == 'photo' else 'video'}/{thing.id}"


def _profile(query: Mapping[str, str], world: World) -> Answer:
    if "user_id" in query:
        person: Person | None = world.person_by_id("tiktok", int(query["user_id"]))
    else:
        person = world.person("tiktok", query["handle"])
    if person is None or person.state == "gone":
        return 404, {"account_deactivated": True, "message": "Account doesn't exist"}
    if person.state == "suspended":
        return 200, {"account_deactivated": True, "message": "Account deactivated"}
    user = {
        "id": str(person.id),
        "uniqueId": person.handle,
        "nickname": person.name,
        "signature": person.bio,
        "createTime": int(person.created.timestamp()),
        "verified": person.followers > 45_000,
        "privateAccount": person.state == "private",
        **({"bioLink": {"link": person.link, "risk": 0}} if person.link else {}),
    }
    stats = {
        "followerCount": person.followers,
        "followingCount": person.id % 300,
        "heartCount": person.followers * 12,
        "videoCount": person.id % 90,
    }
    return 200, {"user": user, "stats": stats, "itemList": []}


def _video(query: Mapping[str, str], world: World) -> Answer:
    post = world.post("tiktok", query["url"].rpartition("/")[2])
    if post.state in ("gone", "suspended"):
        return 404, {**_NOT_FOUND, "message": "Post not found"}
    author = world.person_by_id("tiktok", post.author or 10**9)
    mentioned = (world.person("tiktok", handle) for handle in re.findall(r"(?<!\S)@([\w.]*\w)", post.text))
    detail = {
        "aweme_id": post.id,
        "desc": post.text_with_link,
        "create_time": int(post.published.timestamp()),
        "region": "US",
        "author": {"uid": str(author.id), "unique_id": author.handle, "follower_count": 0, "create_time": 0},
        "statistics": {
            "play_count": post.likes * 9,
            "digg_count": post.likes,
            "comment_count": post.likes // 40,
            "share_count": post.likes // 25,
            "collect_count": post.likes // 30,
        },
        "status": {"is_delete": False, "private_status": int(post.state == "private")},
        "text_extra": [
            *({"type": 0, "user_id": str(person.id)} for person in mentioned if person),
            *({"type": 1, "user_id": "", "hashtag_name": tag} for tag in re.findall(r"#(\w+)", post.text)),
        ],
        "video": {"duration": 0 if post.variant == "photo" else 15_500},
        "music": {"id_str": post_id(author.id)},
        **({"image_post_info": {"images": []}} if post.variant == "photo" else {}),
    }
    return 200, {"aweme_detail": detail}


def _song(query: Mapping[str, str], world: World) -> Answer:
    sound = world.post("tiktok", query["clipId"])
    if sound.state != "live":
        return 404, {**_NOT_FOUND, "message": "Song not found"}
    owner = world.person_by_id("tiktok", sound.author) if sound.author else None
    info = {
        "id_str": sound.id,
        "title": sound.title,
        "author": owner.name if owner else "The Amber Herons",
        "duration": 30,
        "user_count": sound.likes,
        "create_time": int(sound.published.timestamp()),
        "is_original_sound": bool(owner),
        "owner_handle": owner.handle if owner else "",
        **({"owner_id": str(owner.id)} if owner else {}),
    }
    return 200, {"music_info": info}


def _short_link(request: Request, world: World) -> Response:
    n = derived_post(request)
    derived = f"{HOME}/?_r=1" if n is None else f"{HOME}/@/video/{post_id(n)}?_r=1&u_code=abc"
    return redirect(scripted_destination(request, world) or derived)


ENDPOINTS = {"/v1/tiktok/profile": _profile, "/v2/tiktok/video": _video, "/v1/tiktok/song": _song}
HOSTS = dict.fromkeys(("vm.tiktok.com", "vt.tiktok.com", "www.tiktok.com"), _short_link)
