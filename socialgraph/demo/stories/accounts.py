"""What becomes of accounts: renamed, handed over, made late, suspended."""

from socialgraph.demo.stage import Stage, address_of, slug, url_of

SERIAL_LAUNCHES = {
    35: "Moon Otter",
    28: "Turbo Heron",
    21: "Sigma Newt",
    14: "Based Walrus",
    0: "Quantum Yak",
}


def renamed_for_each_launch(stage: Stage) -> None:
    account = stage.person("x", "MoonOtterCoin", "Moon Otter")
    channel = stage.place("telegram", "otter_calls", "Otter Calls", description="Early on everything.")
    for day, name in SERIAL_LAUNCHES.items():
        bio = f"The only official {name}. CA: {address_of(name)}"
        account = stage.change(day, account, handle=f"{name.replace(' ', '')}Coin", name=name, bio=bio)
        stage.launch(name, day, account, channel, stage.site(name))


def handle_handed_over(stage: Stage) -> None:
    first = stage.person("x", "LunarLynx", "Lunar Lynx", bio="Nine lives, one chart.")
    stage.launch("Lunar Lynx", 28, first, stage.site("Lunar Lynx", "", first))
    stage.change(14, first, handle="LynxArchive", bio="This project has ended.")
    if stage.reached(7):
        bio = "We are back. Claim your airdrop today."
        stage.person("x", "LunarLynx", "Lunar Lynx", id=first.id + 1, bio=bio, created=stage.ago(9))
    stage.launch("Lunar Lynx V2", 7, first)


def made_after_launch(stage: Stage) -> None:
    account = stage.person("x", "RelicRaven", "Relic Raven", bio="Community takeover.", created=stage.ago(30))
    stage.launch("Relic Raven", 0, account, age=730)


def made_for_the_launch(stage: Stage) -> None:
    account = stage.person("x", "FlashStoat", "Flash Stoat", bio="Stealth launch.", created=stage.ago(0.2))
    stage.launch("Flash Stoat", 0, account, age=0.1)


def suspended_after_launch(stage: Stage) -> None:
    account = stage.person("x", "SafeUrchin", "Safe Urchin", bio="Liquidity locked for 100 years.")
    stage.launch("Safe Urchin", 21, account, stage.post(account, "Presale ends tonight. Do not miss it."))
    stage.change(7, account, state="suspended")


def pointing_back_or_not(stage: Stage) -> None:
    name = "Honest Badger"
    home = f"https://{slug(name)}.example.com/"
    account = stage.person("x", "HonestBadger", name, bio=f"Contract: {address_of(name)}", link=home)
    stage.launch(name, 14, account, stage.site(name, "Honest Badger digs in the open", account))
    stage.launch("Honest Badger Classic", 7, account)
    stranger = stage.person("x", "HarbourBakery", "Harbour Bakery", bio="Bread since 1962. We have no coin.")
    stage.launch("Sourdough", 7, url_of(stranger) + "?s=21", stage.site("Sourdough"))


def invite_claimed_by_another_server(stage: Stage) -> None:
    stage.launch("Pixel Vole", 35, stage.place("discord", "pixelvole", "Pixel Vole"))
    if stage.reached(0):
        stage.place("discord", "pixelvole", "Pixel Vole Support Desk", id=77, created=stage.ago(2))


# Their URLs are collected again on the last day.
RECOLLECTED = ("Lunar Lynx", "Pixel Vole")
STORIES = (
    renamed_for_each_launch,
    handle_handed_over,
    made_after_launch,
    made_for_the_launch,
    suspended_after_launch,
    pointing_back_or_not,
    invite_claimed_by_another_server,
)
