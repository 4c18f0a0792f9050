"""Reddit's token endpoint, share links and Data API."""

from socialgraph.demo.simulator.messages import Request, Response, html, json, redirect
from socialgraph.demo.simulator.providers._links import derived_post, scripted_destination
from socialgraph.demo.simulator.providers.reddit import things
from socialgraph.demo.simulator.providers.reddit.things import post_id, url_of
from socialgraph.demo.simulator.world import Place, World

__all__ = ["HOSTS", "post_id", "url_of"]

TOKEN = "simulated-bearer"
_NOT_FOUND = {"message": "Not Found", "error": 404}
_UNAUTHORIZED = json(
    {"message": "Unauthorized", "error": 401},
    401,
    {"WWW-Authenticate": 'Bearer realm="reddit", error="invalid_token"'},
)


def _www(request: Request, world: World) -> Response:
    if request.path != "/api/v1/access_token":
        n = derived_post(request)
        url = scripted_destination(request, world) or (
            n and f"{things.HOME}/comments/{post_id(n)}/?share_id=a"
        )
        return redirect(url) if url else html("<title>Page not found</title>", 404)
    if not request.headers.get("Authorization", "").startswith("Basic "):
        return _UNAUTHORIZED
    if request.body != b"grant_type=client_credentials":
        return json({"error": "unsupported_grant_type"})
    return json({"access_token": TOKEN, "token_type": "bearer", "expires_in": 86_400, "scope": "*"})


def _api(request: Request, world: World) -> Response:
    if request.headers.get("Authorization") != f"bearer {TOKEN}":
        return _UNAUTHORIZED
    match request.path.strip("/").split("/"):
        case ["api", "info"]:
            return _info(request, world)
        case ["api", "user_data_by_account_ids"]:
            people = {key: world.person_by_id("reddit", int(key[3:], 36)) for key in _list(request, "ids")}
            if found := {key: {"name": each.handle} for key, each in people.items() if each.state != "gone"}:
                return json(found)
        case ["r", name, "about"]:
            return _about(world.place("reddit", name))
        case ["user", name, "about"]:
            if (person := world.person("reddit", name)) and person.state != "gone":
                return json({"kind": "t2", "data": things.user(person)})
    return json(_NOT_FOUND, 404)


def _info(request: Request, world: World) -> Response:
    found = [("t5", _listed(world.place("reddit", name))) for name in _list(request, "sr_name")]
    for key in _list(request, "id"):
        kind, _, id = key.partition("_")
        if kind == "t5":
            found.append((kind, _listed(world.place_by_id("reddit", int(id, 36)))))
        else:
            found.append((kind, things.comment(world, id) if kind == "t1" else things.submission(world, id)))
    children = [{"kind": kind, "data": data} for kind, data in found[:100] if data]
    return json({"kind": "Listing", "data": {"children": children, "after": None, "before": None}})


def _about(place: Place | None) -> Response:
    if place is None or place.state == "gone":
        return redirect(f"{things.HOME}/subreddits/search.json", 302)
    if place.state == "suspended":
        return json({"reason": "banned", **_NOT_FOUND}, 404)
    if place.state == "private":
        return json({"reason": "private", "message": "Forbidden", "error": 403}, 403)
    return json({"kind": "t5", "data": things.subreddit(place)})


def _listed(place: Place | None) -> things.Data | None:
    return things.subreddit(place) if place and place.state in ("live", "private") else None


def _list(request: Request, parameter: str) -> list[str]:
    return [each for each in request.query.get(parameter, "").split(",") if each]


HOSTS = {"www.reddit.com": _www, "oauth.reddit.com": _api}
