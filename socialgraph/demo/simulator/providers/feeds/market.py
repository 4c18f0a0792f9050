"""What the simulated feeds list: a launch every few seconds by the clock, or the rows that a test scripts."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import blake2b
from weakref import WeakKeyDictionary

from base58 import b58encode

from socialgraph.demo.simulator.providers.x import post_id, url_of
from socialgraph.demo.simulator.world import World, number, words

SECONDS_APART = 4


@dataclass(frozen=True, slots=True)
class Launch:
    address: str
    name: str = ""
    symbol: str = ""
    at: datetime = datetime(2026, 1, 1, tzinfo=UTC)
    twitter: str = ""
    telegram: str = ""
    website: str = ""


@dataclass
class Market:
    # A feed's rows, newest first, in place of the clock's.
    scripted: dict[str, list[Launch]] = field(default_factory=dict)
    clock: Callable[[], float] = time.time
    # How far back pump.fun reaches, in launches.
    depth: int = 100


_markets: WeakKeyDictionary[World, Market] = WeakKeyDictionary()


def market_of(world: World) -> Market:
    return _markets.setdefault(world, Market())


def listed(world: World, feed: str, count: int, one_in: int = 1, skip: int = 0) -> list[Launch]:
    """The newest rows of a feed that carries one launch in so many."""
    market = market_of(world)
    if feed in market.scripted:
        return market.scripted[feed][skip : skip + count]
    newest = int(market.clock() // SECONDS_APART) // one_in
    posts = [post for post in world.scripted_posts("x") if post.id.isdecimal()]
    authors = (world.person_by_id("x", post.author) for post in posts if post.author)
    known = [*map(url_of, posts), *map(url_of, authors)]
    return [launch((newest - back) * one_in, known) for back in range(skip, skip + count)]


def launch(n: int, known: list[str] | None = None) -> Launch:
    """Some list a URL of `known`, some share an account with other launches, and most have their own."""
    seed = number("launch", n)
    name = words(seed, 2).title()
    own = f"{name.split()[1].lower()}{seed % 999_983}"
    twitter = f"https://x.com/{own}"
    if seed % 10 < 2 and known:
        twitter = known[(seed >> 8) % len(known)]
    elif seed % 10 < 3:
        twitter = f"https://x.com/serial_dev{(seed >> 8) % 12}"
    elif seed % 10 < 5:
        twitter = f"https://x.com/i/status/{post_id(seed)}"
    return Launch(
        b58encode(blake2b(str(n).encode(), digest_size=32).digest()).decode(),
        name,
        name.split()[1].upper(),
        datetime.fromtimestamp(n * SECONDS_APART, UTC),
        twitter if seed % 10 < 9 else "",
        f"https://t.me/{own}" if seed % 3 == 0 else "",
        f"https://{own}.example.com/" if seed % 7 < 2 else "",
    )
