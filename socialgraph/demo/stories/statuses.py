"""Every status, short links, and the junk that issuers type."""

from socialgraph.demo.stage import Stage, url_of

# From the last day on its budget is nothing, so that some URLs stay skipped.
SPENT_PROVIDER = "twitterapi"


def nothing_to_read(stage: Stage) -> None:
    hidden = stage.person("x", "ShyPangolin", "Shy Pangolin", state="private")
    stage.launch(
        "Shy Pangolin", 0, hidden, stage.post(hidden, "Holders only"), stage.site("Shy", variant="bot_check")
    )
    stage.launch(
        "Ghost Gecko",
        0,
        stage.person("x", "GhostGecko", "", state="gone"),
        stage.place("telegram", "ghostgecko", "", state="gone"),
        stage.place("discord", "gH0stG3k", "", variant="expired"),
        stage.site("Ghost Gecko", state="suspended"),
    )
    stage.launch(
        "Banned Bison",
        0,
        stage.person("x", "BannedBison", "", state="suspended"),
        stage.place("reddit", "BannedBison", "", state="suspended"),
    )
    stage.launch("Flaky Ferret", 0, stage.site("Flaky Ferret", variant="down"))


def waiting_for_a_key_or_money(stage: Stage) -> None:
    channel = stage.person("youtube", "patientpuffin", "Patient Puffin")
    stage.launch("Patient Puffin", 0, channel, stage.place("x", "puffins", "Puffin Holders"))


def short_links(stage: Stage) -> None:
    name = "Shortcut Shrew"
    video = stage.post(stage.person("tiktok", "shortcutshrew", name), "Fastest shrew alive #shrew")
    reel = stage.post(stage.person("instagram", "shortcut.shrew", name), "Blink and miss it", variant="reel")
    links = {
        "https://bit.ly/3Shrew": url_of(stage.place("telegram", "shortcutshrew", name)),
        "https://t.co/Shr3wS1te": url_of(stage.site(name)),
        "https://vm.tiktok.com/ZMshrew01/": url_of(video),
        "https://www.instagram.com/share/reel/BAshrew": url_of(reel),
    }
    stage.world.short_links |= links
    stage.launch(name, 0, *links)


def no_account_at_all(stage: Stage) -> None:
    trend = stage.post(
        stage.person("x", "RivertonNews", "Riverton News"),
        "",
        id="trend:1870000000000000001",
        title="Escaped emu outruns police",
    )
    searches = ("https://x.com/search?q=%24EMU", "https://www.tiktok.com/tag/emuescape")
    stage.launch("Emu Escape", 7, trend, *searches, "https://x.com/intent/post?text=run+emu+run")


def junk(stage: Stage) -> None:
    stage.launch(
        "Soon Sloth", 0, "coming soon", "N/A", "https://", "https://x.com/home", "https://t.me/c/184/2"
    )
    stage.launch("<b>Bold</b> Beaver", 0, "=1+1", "ask in the group", "https://x.com/i/grok/share/b3av3r")
    stage.launch("Silent Seal", 0)


STORIES = (nothing_to_read, waiting_for_a_key_or_money, short_links, no_account_at_all, junk)
