"""Ordinary tokens, among which the stories have to be found."""

import random
from collections.abc import Iterator
from itertools import product

from socialgraph.demo.simulator.world import Person, Place, Post
from socialgraph.demo.stage import DAYS, Stage, address_of, slug, url_of

SIZE = 180
_FIRST = "Amber Astro Brave Chill Cosmic Cyber Dizzy Frosty Giga Happy Jolly Lazy Lucky Neon Ninja Retro Zen"
_SECOND = "Alpaca Axolotl Bee Camel Dodo Eel Finch Goose Koala Lemur Llama Mole Moose Orca Owl Panda Squid"
_SLOGANS = (
    "No tax, no team tokens, no promises.",
    "The friendliest animal on the chain.",
    "Owned and run by its holders.",
    "A meme with a plan.",
    "Fair launch. Liquidity burned.",
)


def crowd(stage: Stage) -> None:
    names = [" ".join(pair) for pair in product(_FIRST.split(), _SECOND.split())]
    for name in random.Random(0).sample(names, SIZE):
        chance = random.Random(name)
        day = chance.choices(DAYS, weights=(1, 1, 1, 2, 5, 10))[0]
        stage.launch(name, day, *_socials(stage, name, day, chance))


def _socials(stage: Stage, name: str, day: int, chance: random.Random) -> Iterator[Person | Place | Post]:
    handle, slogan = slug(name), chance.choice(_SLOGANS)
    site = stage.site(name, f"{name} | {slogan}", text=slogan)
    bio = f"{slogan} {address_of(name)}" if chance.random() < 0.3 else slogan
    account = stage.person("x", handle, name, bio=bio, link=url_of(site) if chance.random() < 0.4 else None)
    site.link = url_of(account)

    def post_on(platform: str, title: str = "", **fields: object) -> Post:
        author = account if platform == "x" else stage.person(platform, handle, name, bio=slogan)
        return stage.post(
            author, f"{name} is live. {slogan}", title=title, published=stage.ago(day + 1), **fields
        )

    yield account if chance.random() < 0.75 else post_on("x")
    if chance.random() < 0.55:
        yield site
    if chance.random() < 0.45:
        variant = chance.choice((None, "group", "group", "shell"))
        yield stage.place("telegram", f"{handle}_portal", name, description=slogan, variant=variant)
    match chance.randrange(14):
        case 0:
            yield stage.place("discord", handle, name, description=slogan)
        case 1:
            yield post_on("github", id=f"{handle}/contracts")
        case 2:
            yield post_on("youtube", f"What is {name}?")
        case 3:
            yield post_on("reddit", f"Introducing {name}", place=stage.place("reddit", handle, name).id)
        case 4:
            yield post_on("tiktok")
        case 5:
            yield post_on("instagram")
        case 6:
            yield stage.place("x", handle, f"{name} Holders", description=slogan, founder=account.id)


STORIES = (crowd,)
