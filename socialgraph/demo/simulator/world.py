"""Who and what exists on the simulated platforms.

Anything not scripted with `add` is derived from its name, so any URL gets the same answer every time.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from pathlib import Path
from typing import Literal, TypeVar

import orjson

State = Literal["live", "private", "suspended", "gone"]

EPOCH = datetime(2021, 1, 1, tzinfo=UTC)
_WORDS = (
    "amber", "brisk", "cobalt", "dapper", "ember", "fuzzy", "golden", "hollow", "indigo", "jolly", "keen",
    "lunar", "mellow", "nimble", "opal", "plucky", "otter", "heron", "lynx", "moth", "newt", "panda", "quail",
    "raven", "stoat", "toad", "urchin", "vole", "walrus", "yak", "zebra", "badger",
)  # fmt: skip


@dataclass(slots=True, kw_only=True)
class Person:
    platform: str
    id: int
    handle: str
    name: str = ""
    bio: str = ""
    link: str | None = None
    created: datetime = EPOCH
    followers: int = 0
    state: State = "live"
    # A subtype in the platform's own word, where it has several.
    variant: str | None = None


@dataclass(slots=True, kw_only=True)
class Place:
    platform: str
    id: int
    # A name, an invite code or a community's number: whatever its URL holds.
    handle: str
    title: str = ""
    description: str = ""
    founder: int | None = None
    created: datetime = EPOCH
    members: int = 0
    state: State = "live"
    variant: str | None = None


@dataclass(slots=True, kw_only=True)
class Post:
    platform: str
    # As its URL holds it.
    id: str
    author: int | None = None
    place: int | None = None
    title: str = ""
    text: str = ""
    link: str | None = None
    quotes: str | None = None
    published: datetime = EPOCH
    likes: int = 0
    state: State = "live"
    variant: str | None = None

    @property
    def text_with_link(self) -> str:
        return f"{self.text} {self.link}" if self.link else self.text


Thing = TypeVar("Thing", Person, Place, Post)


def number(*parts: object) -> int:
    """A steady 48-bit number for these parts."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=6).digest())


def words(seed: int, count: int) -> str:
    return " ".join(_WORDS[seed >> (5 * place % 43) & 31] for place in range(count))


class World:
    def __init__(self) -> None:
        self.short_links: dict[str, str] = {}
        self._things: dict[tuple[type, str, int | str], Person | Place | Post] = {}
        self._ids: dict[tuple[type, str, str], int] = {}
        self._derived_handles: dict[tuple[type, str, int], str] = {}
        self._journal: Path | None = None

    def remember_in(self, journal: Path) -> None:
        """A derived id does not hold its handle. Without this, a restart would rename all who have one."""
        journal.touch()
        for kind, platform, handle in map(orjson.loads, journal.read_bytes().splitlines()):
            self._id_of(Person if kind == Person.__name__ else Place, platform, handle)
        self._journal = journal

    def add(self, thing: Thing) -> Thing:
        """Script a thing. Adding it again under a new handle renames it and frees the old one."""
        self._things[type(thing), thing.platform, thing.id] = thing
        if not isinstance(thing, Post):
            self._ids[type(thing), thing.platform, thing.handle.lower()] = thing.id
        return thing

    def scripted(self, kind: type[Thing], platform: str, key: int | str) -> Thing | None:
        thing = self._things.get((kind, platform, key))
        return thing if isinstance(thing, kind) else None

    def scripted_posts(self, platform: str) -> list[Post]:
        return [
            each for each in self._things.values() if isinstance(each, Post) and each.platform == platform
        ]

    def person(self, platform: str, handle: str) -> Person | None:
        """Whoever holds the handle now, in any state."""
        person = self.person_by_id(platform, self._id_of(Person, platform, handle))
        return person if person.handle.lower() == handle.lower() else None

    def person_by_id(self, platform: str, id: int) -> Person:
        if person := self.scripted(Person, platform, id):
            return person
        seed = number("person", platform, id)
        handle = self._derived_handles.get((Person, platform, id))
        return Person(
            platform=platform,
            id=id,
            handle=handle or f"u{id}",
            name=words(seed, 4).title(),
            bio=words(seed >> 3, 9),
            link=f"https://site{seed % 99_991}.example.com/" if seed % 3 == 0 else None,
            created=_time(seed),
            followers=seed % 50_000,
            state=_state(seed) if handle else "live",
        )

    def place(self, platform: str, handle: str) -> Place | None:
        place = self.place_by_id(platform, self._id_of(Place, platform, handle))
        return place if place.handle.lower() == handle.lower() else None

    def place_by_id(self, platform: str, id: int) -> Place:
        if place := self.scripted(Place, platform, id):
            return place
        seed = number("place", platform, id)
        handle = self._derived_handles.get((Place, platform, id))
        return Place(
            platform=platform,
            id=id,
            handle=handle or f"u{id}",
            title=words(seed, 4).title(),
            description=words(seed >> 3, 9),
            founder=_someone(seed),
            created=_time(seed),
            members=seed % 20_000,
            state=_state(seed) if handle else "live",
        )

    def post(self, platform: str, id: str) -> Post:
        """A derived post quotes nothing: only its platform's module knows how to spell another id."""
        if post := self.scripted(Post, platform, id):
            return post
        seed = number("post", platform, id)
        return Post(
            platform=platform,
            id=id,
            author=_someone(seed),
            place=_someone(seed >> 7),
            title=words(seed, 5).capitalize(),
            text=words(seed >> 2, 18),
            link=f"https://site{seed % 99_991}.example.com/" if seed % 4 == 0 else None,
            published=_time(seed),
            likes=seed % 9_000,
            state=_state(seed),
        )

    def _id_of(self, kind: type, platform: str, handle: str) -> int:
        name = handle.lower()
        if (kind, platform, name) in self._ids:
            return self._ids[kind, platform, name]
        if name[:1] == "u" and name[1:].isdecimal() and len(name) == 11:
            return int(name[1:])
        id = 10**11 + number(kind.__name__, platform, name) % (8 * 10**11)
        if self._journal and (kind, platform, id) not in self._derived_handles:
            with self._journal.open("ab") as journal:
                journal.write(orjson.dumps([kind.__name__, platform, name]) + b"\n")
        self._derived_handles.setdefault((kind, platform, id), name)
        return id


def _someone(seed: int) -> int:
    """A ten-digit id. A few are behind many posts, and most behind one."""
    return 10**9 + int(20_000 ** (seed % 100_003 / 100_003))


def _time(seed: int) -> datetime:
    return EPOCH + timedelta(seconds=seed % (1400 * 86_400))


def _state(seed: int) -> State:
    chance = (seed >> 20) % 100
    return "gone" if chance < 8 else "suspended" if chance < 12 else "private" if chance < 14 else "live"
