"""Reading where a platform's own short link or share link goes."""

from urllib.parse import urlsplit

from generators import router
from generators.contract.errors import unreadable
from generators.contract.generator import Absent, LeadsTo
from generators.transport.executor import destination
from generators.transport.provider import Provider
from generators.transport.reply import Reply

DEAD = Absent("not_found", "dead_link")
_WALLS = ("/login", "/accounts/login", "/challenge")


def link_provider(name: str) -> Provider:
    """A platform's public hosts, asked for nothing but a `Location`."""
    return Provider(
        name=name, origin=None, pace="2/second", answers=frozenset({404}), speaks_json=False, max_bytes=65_536
    )


def lead_of(reply: Reply, platform: str) -> LeadsTo | Absent:
    """A dead code lands on the home page. A page or a login in place of a redirect says nothing of it."""
    if reply.status == 404:
        return DEAD
    if not reply.location:
        raise unreadable("no_redirect")
    url = destination(reply)
    target = router.classify(url).target
    if target is None:
        path = urlsplit(url).path
        if path == "/":
            return DEAD
        if path.startswith(_WALLS):
            raise unreadable("login_wall")
    elif target.platform != platform:
        raise unreadable("redirect_to_another_host")
    return LeadsTo(url)
