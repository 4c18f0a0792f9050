import json

import pytest

from generators import processor
from generators.registry import generator_classes
from socialgraph.collection import budget
from socialgraph.collection.shared_gate import probe_now
from socialgraph.demo.simulator.messages import json as json_answer
from socialgraph.demo.simulator.world import Person
from socialgraph.intake.store import add_tokens
from socialgraph.upkeep.revival import revive
from tests.support.graphs import PERSON, add_token, collect, new_token
from tests.support.queries import no_collection_scan, recorded

YOUTUBE, TIKTOK, SHORT = (
    "https://www.youtube.com/@acme",
    "https://www.tiktok.com/@acme",
    "https://t.co/AbC123",
)


@pytest.fixture(autouse=True)
def world(db, upstream):
    for platform in ("youtube", "tiktok", "github"):
        upstream.world.add(Person(platform=platform, id=11, handle="acme"))
    upstream.world.short_links[SHORT] = YOUTUBE


def statuses(db):
    return sorted(url["status"] for stored in db.tokens.find() for url in stored["social_urls"])


def many_tiktoks(upstream, count):
    for n in range(count):
        upstream.world.add(Person(platform="tiktok", id=1000 + n, handle=f"acme{n}"))
    add_tokens([new_token(urls=[f"{TIKTOK}{n}"]) for n in range(count)], PERSON)


@pytest.mark.parametrize(
    ("url", "paid", "status"),
    [
        (YOUTUBE, False, "skipped_no_key"),
        (SHORT, False, "skipped_no_key"),
        (TIKTOK, False, "skipped_paid"),
        (TIKTOK, True, "error"),
    ],
)
def test_a_url_comes_back_when_its_setting_arrives_and_not_before(db, upstream, url, paid, status):
    add_token(urls=[url])
    collect(upstream.config(paid=paid))
    assert (statuses(db), revive(upstream.config(paid=paid))) == ([status], 0)
    with no_collection_scan(("provider_states", "flags")):
        assert revive(upstream.full_config()) == 1
    collect(upstream.full_config())
    assert (statuses(db), revive(upstream.full_config())) == (["ok"], 0)


def test_one_key_does_not_bring_back_what_needs_another(db, upstream):
    add_token(urls=[YOUTUBE, TIKTOK, "https://x.com/i/communities/77", "https://x.com/home"])
    collect(upstream.config())
    assert revive(upstream.config(keys={"YOUTUBE_KEY": "key"})) == 1


def test_with_nothing_new_no_token_is_read(upstream):
    revive(upstream.config())
    add_token(urls=[YOUTUBE, TIKTOK])
    collect(upstream.config())
    with recorded() as commands:
        revive(upstream.config())
    assert not [command for command in commands if command.get("find") == "tokens"]


def test_a_budget_spent_and_raised_between_two_looks_is_noticed(db, upstream):
    many_tiktoks(upstream, 5)
    revive(upstream.full_config())
    budget.set_budget("scrapecreators", 2 * 0.0019)
    collect(upstream.full_config())
    budget.set_budget("scrapecreators", 1)
    assert revive(upstream.full_config()) == 3


def test_a_spent_budget_waits_for_the_next_day(db, upstream, monkeypatch):
    many_tiktoks(upstream, 5)
    budget.set_budget("scrapecreators", 3 * 0.0019)
    collect(upstream.full_config())
    assert revive(upstream.full_config()) == 0
    monkeypatch.setattr(budget, "today", lambda: "2999-01-01")
    assert revive(upstream.full_config()) == 2
    collect(upstream.full_config())
    assert statuses(db) == ["ok"] * 5


@pytest.fixture
def out_of_credit(upstream):
    many_tiktoks(upstream, 60)
    upstream.fault = lambda *_: json_answer({"success": False, "message": "out of credits"}, 402)
    collect(upstream.full_config())
    upstream.requests.clear()


def test_spent_credit_is_probed_only_when_it_is_time_and_with_one_call(upstream, out_of_credit):
    assert (revive(upstream.full_config()), len(upstream.requests)) == (0, 0)
    probe_now()
    assert (revive(upstream.full_config()), len(upstream.requests)) == (0, 1)


def test_a_probe_that_works_brings_the_urls_back_and_is_in_the_ledger(db, upstream, out_of_credit):
    upstream.fault = None
    probe_now()
    assert revive(upstream.full_config()) == statuses(db).count("skipped_paid") > 0
    assert db.attempts.count_documents({"target": "probe:scrapecreators"}) == 1


def test_a_url_comes_back_when_its_generator_arrives(db, upstream, monkeypatch):
    upstream.world.short_links[SHORT] = "https://github.com/acme"
    add_token(urls=["https://github.com/acme", SHORT])
    with monkeypatch.context() as patch:
        fewer = {name: each for name, each in generator_classes().items() if name != "github"}
        patch.setattr(processor, "generator_classes", lambda: fewer)
        revive(upstream.config())
        collect(upstream.config())
        assert (statuses(db), revive(upstream.full_config())) == (["unsupported"] * 2, 0)
    assert revive(upstream.config()) == 2
    collect(upstream.config())
    assert statuses(db) == ["ok", "ok"]


def test_collect_alone_picks_up_a_new_key(upstream, cli):
    add_token(urls=[YOUTUBE])
    collect(upstream.config())
    done = cli("collect", "--json", env=upstream.environment(full=True))
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["statuses"] == {"ok": 1}
