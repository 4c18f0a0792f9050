"""Discord's invite route.

A place's handle is its invite code. It is its vanity name too, unless its variant is "temporary".
The variants "expired" and "friend" are those kinds of invite. `short_links` gives a server further invites.
"""

from datetime import UTC, datetime

from socialgraph.demo.simulator.messages import Request, Response, json
from socialgraph.demo.simulator.world import Place, World

ID_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


def url_of(thing: Place) -> str:
    return f"https://discord.gg/{thing.handle}"


def server_id(place: Place) -> str:
    """An id holds the time at which it was made."""
    return str(int((place.created - ID_EPOCH).total_seconds() * 1000) << 22 | place.id % 2**22)


def invites(request: Request, world: World) -> Response:
    if not request.headers.get("User-Agent", "").startswith("DiscordBot ("):
        return json({"message": "internal network error", "code": 40333}, 403)
    route, _, code = request.path.rpartition("/")
    if route != "/api/v10/invites":
        return json({"message": "404: Not Found", "code": 0}, 404)
    handle = world.short_links.get(f"https://discord.gg/{code}", code).rpartition("/")[2]
    place = world.place("discord", handle)
    if place is None or place.state != "live":
        return json({"message": "Unknown Invite", "code": 10006}, 404)
    variant = place.variant if world.scripted(Place, "discord", place.id) else _derived_variant(place)
    if variant == "expired":
        return json({"message": "Invite is expired.", "code": 50270}, 404)
    if variant == "friend":
        return json({"type": 2, "code": code, "channel": None, "inviter": {"id": "7", "username": "otter"}})
    guild = {
        "id": server_id(place),
        "name": place.title,
        "description": place.description or None,
        "icon": None,
        "features": ["COMMUNITY"],
        "verification_level": 2,
        "vanity_url_code": None if variant == "temporary" else place.handle,
        "nsfw_level": 0,
        "premium_subscription_count": place.members // 500,
    }
    invite = {"type": 0, "code": code, "id": 0, "expires_at": None, "guild": guild, "guild_id": guild["id"]}
    counts = {"approximate_member_count": place.members, "approximate_presence_count": place.members // 9}
    return json(invite | counts if request.query.get("with_counts") == "true" else invite)


def _derived_variant(place: Place) -> str | None:
    chance = place.id % 10
    return None if chance < 2 else "expired" if chance < 4 else "temporary"


HOSTS = {"discord.com": invites}
