"""Instagram's share links, and its endpoints at ScrapeCreators. A `Post`'s variant is its subtype."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

from socialgraph.demo.simulator.messages import Request, Response, html, redirect
from socialgraph.demo.simulator.providers._links import derived_post, scripted_destination
from socialgraph.demo.simulator.world import Person, Place, Post, World

HOME = "https://www.instagram.com"
_NOT_FOUND = {"error": "not_found", "errorStatus": 404}
_UNAVAILABLE = {**_NOT_FOUND, "message": "Profile is unavailable on Instagram"}
_TYPES = {"photo": "XDTGraphImage", "carousel": "XDTGraphSidecar"}

Answer = tuple[int, dict[str, object]]


def post_id(n: int) -> str:
    """A shortcode, which is the post's number in base 64."""
    return urlsafe_b64encode((3_500_000_000_000_000_000 + n).to_bytes(9)).decode().lstrip("A")


def url_of(thing: Person | Place | Post) -> str:
    return f"{HOME}/p/{thing.id}/" if isinstance(thing, Post) else f"{HOME}/{thing.handle}/"


def _profile(query: Mapping[str, str], world: World) -> Answer:
    person = world.person("instagram", query["handle"])
    if person is None or person.state in ("gone", "suspended"):
        return 404, _UNAVAILABLE
    user = {
        **_named(person),
        "full_name": person.name,
        "biography": person.bio,
        "external_url": person.link,
        "bio_links": [{"title": "", "url": person.link, "link_type": "external"}] if person.link else [],
        "is_private": person.state == "private",
        "is_verified": person.followers > 45_000,
        "is_business_account": False,
        "category_name": None,
        "edge_followed_by": {"count": person.followers},
        "edge_follow": {"count": person.id % 300},
    }
    if person.state == "private":
        return 200, {**_NOT_FOUND, "message": "Profile is private", "data": {"user": user}}
    return 200, {"data": {"user": user | {"edge_owner_to_timeline_media": {"count": person.id % 90}}}}


def _basic_profile(query: Mapping[str, str], world: World) -> Answer:
    person = world.person_by_id("instagram", int(query["userId"]))
    if person.state in ("gone", "suspended"):
        return 404, _UNAVAILABLE
    return 200, {**_named(person), "pk": str(person.id), "follower_count": person.followers}


def _post(query: Mapping[str, str], world: World) -> Answer:
    post = world.post("instagram", query["url"].rstrip("/").rpartition("/")[2])
    if post.state == "private":
        return 403, {"error": "forbidden", "errorStatus": 403, "message": "Post is private"}
    if post.state != "live":
        return 404, {**_NOT_FOUND, "message": "Post not found"}
    variant = post.variant or ("reel" if post.published.second % 2 else "photo")
    text = post.text_with_link
    tagged = (world.person("instagram", handle) for handle in re.findall(r"(?<!\S)@([\w.]*\w)", post.text))
    media: dict[str, object] = {
        "__typename": _TYPES.get(variant, "XDTGraphVideo"),
        "id": str(int.from_bytes(urlsafe_b64decode(post.id.rjust(28, "A")))),
        "shortcode": post.id,
        "product_type": "clips" if variant == "reel" else None,
        "taken_at_timestamp": int(post.published.timestamp()),
        "owner": _named(world.person_by_id("instagram", post.author or 10**9)),
        "edge_media_to_caption": {"edges": [{"node": {"text": text}}] if text else []},
        "edge_media_to_tagged_user": {"edges": [{"node": {"user": _named(each)}} for each in tagged if each]},
        "edge_media_preview_like": {"count": post.likes, "edges": []},
        "edge_media_to_parent_comment": {"count": post.likes // 40, "edges": []},
        "coauthor_producers": [],
        "is_paid_partnership": False,
    }
    if variant not in _TYPES:
        media |= {"video_view_count": 0, "video_play_count": post.likes * 9, "video_duration": 15.5}
    return 200, {"data": {"xdt_shortcode_media": media}}


def _named(person: Person) -> dict[str, object]:
    return {"id": str(person.id), "username": person.handle}


def _share_link(request: Request, world: World) -> Response:
    n = derived_post(request)
    url = scripted_destination(request, world) or (n and f"{HOME}/reel/{post_id(n)}/?igsh=abc")
    return redirect(url, 302) if url else html("<title>Page not found</title>", 404)


ENDPOINTS = {
    "/v1/instagram/profile": _profile,
    "/v1/instagram/basic-profile": _basic_profile,
    "/v1/instagram/post": _post,
}
HOSTS = {"www.instagram.com": _share_link}
