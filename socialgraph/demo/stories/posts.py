"""Posts that tokens borrow: famous ones, quoted ones and other people's."""

from dataclasses import replace
from itertools import product

from generators.contract.graph import MAX_CHAIN_LENGTH
from socialgraph.demo.simulator.world import Post
from socialgraph.demo.stage import DAYS, Stage, url_of

_REMARKS = ("This changes everything", "Look at this", "Still early", "Told you so", "Read it twice")
_VOICES = ("ChartGoblin", "WickWatcher", "DipDiary", "CandleNun", "SlippageSam", "RugHistorian", "GasGazette")


def famous_post(stage: Stage) -> None:
    zoo = stage.person("x", "RivertonZoo", "Riverton Zoo", bio="Open daily, 9 to 5.", followers=1_840_000)
    post = stage.post(zoo, "Meet Biscuit, our newborn pygmy hippo. She bites. 🦛", likes=412_000)
    stage.world.short_links["https://t.co/B1scu1tZoo"] = url_of(post)
    spellings = (
        f"https://x.com/RivertonZoo/status/{post.id}",
        f"https://twitter.com/rivertonzoo/status/{post.id}?s=46&t=Zx9",
        f"x.com/RivertonZoo/status/{post.id}/photo/1",
        "https://t.co/B1scu1tZoo",
    )
    stage.launch("Biscuit", DAYS[0], spellings[0], age=0.95)
    names = product(
        ("Baby", "Real", "Mini", "King", "Dark", "Super"), ("", " Inu", " AI", " 2.0", " CTO", " X")
    )
    for n, (before, after) in enumerate(names):
        stage.launch(f"{before} Biscuit{after}", DAYS[n * n % 7 % len(DAYS)], spellings[n % len(spellings)])
    for name, voice in zip(("Hippo Season", "Bitey"), _VOICES, strict=False):
        fan = stage.person("x", voice, voice)
        stage.launch(
            name, 7, stage.post(fan, f"{name} is inevitable", quotes=post.id, published=stage.ago(8))
        )


def quote_chains(stage: Stage) -> None:
    stage.launch("Echo Quail", 14, _chain(stage, "echo", 5))
    stage.launch("Endless Toad", 0, _chain(stage, "endless", MAX_CHAIN_LENGTH + 3))
    deleted = stage.post(stage.person("x", "QuietMoth", "Quiet Moth"), "I regret this", state="gone")
    stage.launch("Missing Moth", 0, _chain(stage, "missing", 3, deleted))


def not_by_the_account_in_its_url(stage: Stage) -> None:
    post = stage.post(stage.person("x", "zoo_fan_8841", "Riverton Zoo"), "Our official coin is live.")
    stage.launch("Official Zoo Coin", 0, f"https://x.com/RivertonZoo/status/{post.id}")


def forks_forwards_and_crossposts(stage: Stage) -> None:
    lab = stage.person("github", "tidepool-labs", "Tidepool Labs", variant="Organization")
    engine = stage.post(lab, "An agent framework for on-chain trading.", id="tidepool-labs/agent-kit")
    stage.launch("Tidepool", 28, engine, lab)
    for name in ("Reef", "Kelp", "Coral"):
        owner = stage.person("github", f"{name.lower()}-ai", f"{name} AI")
        fork = stage.post(owner, f"{name}'s own technology.", id=f"{owner.handle}/core", quotes=engine.id)
        stage.launch(f"{name} AI", 7, fork)

    for handle, title in (("whale_wire", "Whale Wire"), ("parrot_news", "Parrot News")):
        stage.place("telegram", handle, title)
    news = Post(platform="telegram", id="whale_wire/88", text="A whale has bought.", published=stage.ago(15))
    forward = stage.world.add(replace(news, id="parrot_news/12", quotes=stage.world.add(news).id))

    user = stage.person("reddit", "parrot_keeper", "Parrot Keeper")
    birds, coins = (stage.place("reddit", name, name) for name in ("TalkingBirds", "TinyCaps"))
    first = stage.post(user, "He learned it from the radio.", title="My parrot says buy", place=birds.id)
    crosspost = stage.post(user, "", title="This bird is a coin now", place=coins.id, quotes=first.id)
    stage.launch("Parrot Says Buy", 14, forward, crosspost)


def _chain(stage: Stage, topic: str, length: int, original: Post | None = None) -> Post:
    for n in range(length):
        voice = _VOICES[(n + len(topic)) % len(_VOICES)]
        original = stage.post(
            stage.person("x", voice, voice),
            f"{_REMARKS[n % len(_REMARKS)]} #{topic} ({n + 1})",
            quotes=original.id if original else None,
            published=stage.ago(20 - n / 10),
        )
    assert original
    return original


STORIES = (famous_post, quote_chains, not_by_the_account_in_its_url, forks_forwards_and_crossposts)
