"""The world's people and posts as X holds them, whichever provider is asked."""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape

from socialgraph.demo.simulator.world import Person, Place, Post, World, number

# Collectors ask for these to tell an outage from an absence, so both are live unless scripted.
FIRST_PERSON = Person(platform="x", id=12, handle="jack", name="First Account")
FIRST_POST = Post(platform="x", id="20", author=12, text="The first post")

_LINK = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)]")
_MENTION = re.compile(r"(?<![\w/])@(\w{1,15})\b")


@dataclass(frozen=True, slots=True)
class Text:
    """Words as X stores them: each link shortened, and listed beside them with where it leads."""

    raw: str
    links: dict[str, str]


def post_id(n: int) -> str:
    return str(1_800_000_000_000_000_000 + n)


def url_of(thing: Person | Place | Post) -> str:
    if isinstance(thing, Person):
        return f"https://x.com/{thing.handle}"
    if isinstance(thing, Place):
        return f"https://x.com/i/communities/{thing.id}"
    if thing.id.startswith("trend:"):
        return f"https://x.com/i/trending/{thing.id.removeprefix('trend:')}"
    return f"https://x.com/i/status/{thing.id}"


def person_by_id(world: World, id: int) -> Person:
    if id == FIRST_PERSON.id:
        return world.scripted(Person, "x", id) or FIRST_PERSON
    return world.person_by_id("x", id)


def person_named(world: World, handle: str) -> Person | None:
    person = world.person("x", handle)
    if person and handle.lower() == FIRST_PERSON.handle and not world.scripted(Person, "x", person.id):
        return FIRST_PERSON
    return person


def author_of(world: World, post: Post) -> Person:
    return person_by_id(world, post.author or 10**9)


def post_of(world: World, id: str) -> Post:
    """A post is as hidden as its author."""
    post = world.scripted(Post, "x", id) or (FIRST_POST if id == FIRST_POST.id else _derived(world, id))
    state = author_of(world, post).state
    return replace(post, state=state) if post.state == "live" and state != "live" else post


def short_link(url: str) -> str:
    return f"https://t.co/{number(url):012x}"[:23]


def shortened(text: str) -> Text:
    links = {short_link(link): link for link in _LINK.findall(text)}
    return Text(_LINK.sub(lambda link: short_link(link[0]), text) if links else text, links)


def text_of(post: Post) -> Text:
    text = shortened(post.text)
    card = {short_link(post.link): post.link} if post.link else {}
    return Text(escape(text.raw, quote=False), text.links | card)


def mentioned(world: World, post: Post) -> list[Person]:
    people = (person_named(world, handle) for handle in _MENTION.findall(post.text))
    return [person for person in people if person]


def in_words(time: datetime) -> str:
    return time.strftime("%a %b %d %H:%M:%S %z %Y")


def _derived(world: World, id: str) -> Post:
    post = world.post("x", id)
    post.text = post.text_with_link
    seed = number("quotes", id)
    if seed % 8 == 0:
        post.quotes = post_id(seed)
    return post
