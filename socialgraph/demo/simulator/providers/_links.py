"""A platform's own short links and share links."""

from generators.normaliser import normalise
from socialgraph.demo.simulator.messages import Request
from socialgraph.demo.simulator.world import World, number


def scripted_destination(request: Request, world: World) -> str | None:
    return world.short_links.get(normalise(f"https://{request.host}{request.path}") or "")


def derived_post(request: Request) -> int | None:
    """The number of the post to which an unscripted link leads. One in twenty is dead."""
    seed = number("link", request.host, request.path.rstrip("/"))
    return seed % 10**9 if seed % 20 else None
