"""Work for reviewers: titles that look alike, and names that gave no object."""

from socialgraph.demo.stage import Stage, slug

_LOOK_ALIKES = {
    "x": {"Zig Zag": "Zig-Zag", "ZigZag Finance": "ZigZag", "Rocket Frog": "🐸🚀", "Frog Rocket": "🐸🚀"},
    "telegram": {
        "Moon Rabbit": "달토끼 공식",
        "Dal Tokki": "달토끼  공식",
        "Velvet Crab": "Velvet Crab Official",
        "Velvet Crab Reborn": "ＶＥＬＶＥＴ ＣＲＡＢ official",
    },
    "website": {
        "Plain Pigeon": "Home",
        "Basic Beetle": "Home",
        "Default Duck": "Home",
        "Acorn One": "Acorn: phase one",
        "Acorn Two": "Acorn: phase two",
    },
}


def look_alike_titles(stage: Stage) -> None:
    for name, title in _LOOK_ALIKES["x"].items():
        stage.launch(name, 7, stage.person("x", slug(name), title))
    for name, title in _LOOK_ALIKES["telegram"].items():
        stage.launch(name, 7, stage.place("telegram", slug(name), title))
    for name, title in _LOOK_ALIKES["website"].items():
        stage.launch(name, 7, stage.site(name, title))
    for name in ("Comet Cat", "Nebula Dog"):
        stage.launch(
            name, 14, stage.post(stage.person("youtube", slug(name), name), name, title="Launch day")
        )


def names_without_a_key(stage: Stage) -> None:
    """One handle has since been given up, one suspended, and one is listed with no platform."""
    stage.launch("Turbo Heron Revival", 0, "https://x.com/TurboHeronCoin")
    stage.launch("Safer Urchin", 0, "https://x.com/SafeUrchin")
    stage.launch("Badger Cub", 0, "@HonestBadger")


STORIES = (look_alike_titles, names_without_a_key)
