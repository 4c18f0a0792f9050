"""What the demo's stories are written on: the simulated world and the launches, as of one past day."""

import random
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from base58 import b58encode

from socialgraph.demo.simulator.providers import module_of
from socialgraph.demo.simulator.world import Person, Place, Post, World, number

# The days, counted back from the first seeding, on which the collector looked.
DAYS = (35, 28, 21, 14, 7, 0)
_CHAINS = ("solana", "solana", "solana", "base", "ethereum", "bsc")

Fields = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Launch:
    name: str
    urls: tuple[str, ...]
    launched_at: datetime
    # The one of DAYS on which it was imported.
    day: int


@dataclass
class Stage:
    """Every `day` counts back from `began`, so a smaller one is later."""

    began: datetime
    day: int
    world: World = field(default_factory=World)
    launches: list[Launch] = field(default_factory=list)

    def reached(self, day: int) -> bool:
        return self.day <= day

    def ago(self, days: float) -> datetime:
        return (self.began - timedelta(days=days)).replace(microsecond=0)

    def launch(self, name: str, day: int, *listed: str | Person | Place | Post, age: float = 0) -> None:
        """A token imported on `day`, which had then been out for `age` days, or else for some hours."""
        urls = tuple(each if isinstance(each, str) else url_of(each) for each in listed)
        age = age or 0.01 + number("launch", name) % 900 / 1000
        self.launches.append(Launch(name, urls, self.ago(day + age), day))

    def person(self, platform: str, handle: str, name: str, **fields: Any) -> Person:
        seed = number(platform, handle)
        plain: Fields = {
            "id": _id(seed),
            "created": self.ago(60 + seed % 900),
            "followers": self._growing(seed),
        }
        return self.world.add(Person(platform=platform, handle=handle, name=name, **plain | fields))

    def place(self, platform: str, handle: str, title: str, **fields: Any) -> Place:
        seed = number(platform, "place", handle)
        plain: Fields = {"id": _id(seed), "created": self.ago(40 + seed % 60), "members": self._growing(seed)}
        return self.world.add(Place(platform=platform, handle=handle, title=title, **plain | fields))

    def post(self, author: Person, text: str, **fields: Any) -> Post:
        seed = number(author.id, text)
        plain: Fields = {
            "id": module_of(author.platform).post_id(seed % 10**9),
            "published": self.ago(36 + seed % 2000 / 100),
            "likes": self._growing(seed),
        }
        return self.world.add(Post(platform=author.platform, author=author.id, text=text, **plain | fields))

    def site(self, name: str, title: str = "", *links: Person | Place, **fields: Any) -> Post:
        plain: Fields = {"link": " ".join(map(url_of, links)), "published": self.ago(40)}
        host = f"{slug(name)}.example.com"
        return self.world.add(Post(platform="website", id=host, title=title or name, **plain | fields))

    def change(self, day: int, person: Person, **fields: Any) -> Person:
        """The person as of `day`. The world shows the change only from then on."""
        changed = replace(person, **fields)
        return self.world.add(changed) if self.reached(day) else changed

    def _growing(self, seed: int) -> int:
        return int(30 * 400 ** (seed % 997 / 997) * (1 + (DAYS[0] - self.day) * (seed % 13 - 2) / 300))


def url_of(thing: Person | Place | Post) -> str:
    return str(module_of(thing.platform).url_of(thing))


def slug(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isascii() and letter.isalnum())


def chain_of(name: str) -> str:
    return _CHAINS[number("chain", name) % len(_CHAINS)]


def address_of(name: str) -> str:
    chance = random.Random(name)
    if chain_of(name) != "solana":
        return f"0x{chance.getrandbits(160):040x}"
    return b58encode(chance.randbytes(32)).decode()


def _id(seed: int) -> int:
    return 2 * 10**9 + seed % (7 * 10**9)
