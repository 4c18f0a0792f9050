"""Telegram has one set of names for people and places, and numbers posts within their chat."""

from dataclasses import replace

from socialgraph.demo.simulator.world import Person, Place, Post, World

PLATFORM = "telegram"


def chat_named(world: World, name: str) -> Person | Place | None:
    chat = _holder(world, name)
    return chat if chat and chat.state in ("live", "private") else None


def post_at(world: World, name: str, number: str) -> tuple[Post, Person | Place | None]:
    post = world.scripted(Post, PLATFORM, f"{name}/{number}") or world.scripted(Post, PLATFORM, number)
    if post:
        return post, chat_named(world, locate(post, world).partition("/")[0] if post.id == number else name)
    post = world.post(PLATFORM, f"{name.lower()}/{number}")
    if post.likes % 6 == 0:
        post.quotes = f"u{post.place}/{post.likes + 2}"
    return post, chat_named(world, name)


def locate(post: Post, world: World | None = None) -> str:
    """`name/number`. Without the world the name is a stand-in, and the post's page gives the chat's own."""
    if "/" in post.id:
        return post.id
    place = post.place or 10**9 + int(post.id)
    return f"{world.place_by_id(PLATFORM, place).handle if world else f'u{place}'}/{post.id}"


def _holder(world: World, name: str) -> Person | Place | None:
    person, place = world.person(PLATFORM, name), world.place(PLATFORM, name)
    if place and world.scripted(Place, PLATFORM, place.id):
        return place
    if person and world.scripted(Person, PLATFORM, person.id):
        return person
    if not (person and place):
        return None
    if place.id == person.id:  # A name made from an id, as posts and forwards use.
        return place
    chance = place.id % 100
    if name.lower().endswith("bot") and name[0] != "+":
        return replace(person, variant="bot")
    if chance < 3 and name[0] != "+":
        return person
    return replace(place, variant="group" if chance < 55 else "shell" if chance < 62 else None)
