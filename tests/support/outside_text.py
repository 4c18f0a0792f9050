"""Fills the database so that every field that a stranger writes holds the worst that they could write."""

from dataclasses import replace
from io import BytesIO

import orjson

from generators.registry import generator_classes
from socialgraph import changes, flags
from socialgraph.alerts import watching
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.demo.simulator.providers.feeds.market import launch, market_of
from socialgraph.feeds import running, sources
from socialgraph.intake import uploads
from socialgraph.intake.checking import checked_token
from socialgraph.intake.listing import Origin
from socialgraph.intake.store import add_tokens
from socialgraph.models.objects import Account
from socialgraph.mongo import rows
from tests.contract.cast import Cast
from tests.support import review
from tests.support.graphs import collect
from tests.support.refreshing import refresh

# An element or an attribute of this name exists only where text has become markup.
INJECTED = "injected"
SHORT = "=SUM(1)\"' injected=1></title></textarea></script><injected>{{7*7}}$ne\u202eשלום"
PRINTABLE = SHORT.replace("\u202e", "")
WIDE = "W" * 900 + SHORT
OPERATOR = '$where {"$gt": ""} .*( %s \\ ' + SHORT
LINES = "@SUM(1)\r\nERROR forged\x1b[2J\u2028" + SHORT
TEXTS = (SHORT, WIDE, OPERATOR, LINES)
HUGE = SHORT + "\0" + "W" * 60_000
LISTED = (
    *TEXTS,
    "javascript:injected()",
    "@acme_gone",
    f"https://a.example.com/{SHORT}{'W' * 7000}",
    f"https://x.com/search?q={SHORT}%00{'W' * 400}",
    f"https://x.com/intent/post?text=%24where{SHORT}",
)


def fill(upstream, user):
    """Through intake, the collector, refresh, a feed and review, as it would really come."""
    config, casts = (
        upstream.full_config(),
        [Cast(upstream.world, each) for each in generator_classes().values()],
    )
    for cast in casts:
        cast.plain()
        if "content" in cast.kinds:
            cast.chain(2)
    _spoil(casts, (WIDE, WIDE, HUGE, LINES))
    urls = [cast.url(thing) for cast in casts for thing in cast.listable()]
    tokens = [
        checked_token(SHORT, f"{PRINTABLE}{'W' * 300}{n}", text, text, [*LISTED, *urls[n % 2 :: 2]])
        for n, text in enumerate(TEXTS)
    ]
    assert {each.outcome for each in add_tokens(tokens, Origin(f"file:{SHORT}"))} == {"created"}
    collect(config)
    for account in rows(Account).find({"platform": "x"}):
        watching.watch(user.pk, "account", account["_id"])
    _spoil(casts, (HUGE, HUGE, OPERATOR, WIDE))
    refresh(config)
    _feed(upstream, urls[0])
    collect(config)
    review.decide(user, "unsure", candidate=review.exported()[0], reason=SHORT + "W" * 400)
    recollect(Selection(statuses=["invalid"]), user.username)
    _upload(user), uploads.confirm(_upload(user), "", "utf-8")
    changes.catch_up_all()


def _spoil(casts, texts):
    for cast in casts:
        for n, thing in enumerate(cast.listable()):
            written = dict.fromkeys(("name", "title", "bio", "description", "text"), texts[n % len(texts)])
            written["link"] = LISTED[4 + n % 2 * 2]
            cast.change(thing, **{name: text for name, text in written.items() if hasattr(thing, name)})


def _feed(upstream, known):
    flags.switch(flags.FEED_COLLECTION, True, "test")
    source = sources.enable("jupiter", "", "test")["_id"]
    for n in (1, 3):  # The first run is the seeding, which raises no alert.
        market_of(upstream.world).scripted["jupiter"] = [
            replace(launch(n + k), name=text, symbol=text, twitter=known, telegram=text, website=text)
            for k, text in enumerate((WIDE, LINES, HUGE))
        ]
        running.run_source(source, upstream.config())


def _upload(user):
    lines = [{"chain": "base", "address": text, text: text, "launched_at": text} for text in (*TEXTS, HUGE)]
    lines.append({"chain": SHORT, "address": PRINTABLE, "name": WIDE, "symbol": WIDE, "urls": LISTED})
    content = b"\n".join(map(orjson.dumps, lines))
    return uploads.keep(BytesIO(content), "W" * 150 + SHORT, len(content), user.username)
