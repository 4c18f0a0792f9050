import asyncio
import json as jsonlib

import pytest

from socialgraph.collection.budget import set_budget
from socialgraph.collection.probing import check_providers
from socialgraph.demo.simulator.messages import json
from socialgraph.demo.simulator.world import Person, Place, Post
from tests.support.simulator import ALL_KEYS

pytestmark = pytest.mark.usefixtures("db", "known_things")


@pytest.fixture
def known_things(upstream):
    for platform in ("github", "youtube", "tiktok"):
        upstream.world.add(Person(platform=platform, id=1, handle=platform))
    for platform, handle in {
        "telegram": "telegram",
        "discord": "discord-developers",
        "reddit": "redditdev",
    }.items():
        upstream.world.add(Place(platform=platform, id=1, handle=handle, title="Known"))
    upstream.world.add(Post(platform="website", id="example.com", title="Example"))


def findings(config):
    return {each.provider: (each.state, each.detail) for each in asyncio.run(check_providers(config))}


def fail(upstream, host, response):
    upstream.fault = lambda request, right: response if request.host == host else right


def test_with_everything_set_up_each_provider_with_a_probe_works(upstream):
    others = {name for name, (state, _) in findings(upstream.full_config()).items() if state != "works"}
    assert others == {"t.co", "reddit_links", "tiktok_links", "instagram_links"}


def test_each_provider_is_called_once_even_if_two_platforms_share_it_or_another_could_answer(upstream):
    findings(upstream.full_config())
    hosts = ("api.fxtwitter.com", "api.twitterapi.io", "api.scrapecreators.com", "api.telegram.org")
    assert [upstream.counts[host] for host in hosts] == [1, 1, 1, 1]


def test_missing_settings_are_named_and_nothing_is_sent(upstream):
    found = findings(upstream.config(keys={"SCRAPECREATORS_KEY": "key"}))
    assert found["youtube"] == ("not set up", "needs SOCIALGRAPH_YOUTUBE_KEY")
    assert found["scrapecreators"] == ("not set up", "needs SOCIALGRAPH_PAID=on")
    assert upstream.counts["www.googleapis.com"] == upstream.counts["api.scrapecreators.com"] == 0


def test_half_of_a_pair_of_credentials_fails(upstream):
    found = findings(upstream.config(keys={"REDDIT_CLIENT_ID": "id"}))
    assert found["reddit"] == ("fails", "needs SOCIALGRAPH_REDDIT_CLIENT_SECRET")


def test_a_provider_out_of_credit_fails_although_a_free_one_answers_for_it(upstream):
    fail(upstream, "api.twitterapi.io", json({"message": "No credit"}, 402))
    found = findings(upstream.full_config())
    assert (found["twitterapi"], found["fxtwitter"]) == (("fails", "credit exhausted"), ("works", ""))


def test_a_changed_shape_fails(upstream):
    fail(upstream, "api.github.com", json({"version": 9}))
    assert findings(upstream.config())["github"] == ("fails", "upstream unavailable: changed shape")


def test_a_spent_budget_is_respected(upstream):
    set_budget("twitterapi", 0)
    assert findings(upstream.full_config())["twitterapi"][0] == "not checked"
    assert upstream.counts["api.twitterapi.io"] == 0


def test_a_mended_key_is_found_to_work_at_once(upstream):
    fail(upstream, "www.googleapis.com", json({}, 401))
    assert findings(upstream.full_config())["youtube"][0] == "fails"
    upstream.fault = None
    assert findings(upstream.full_config())["youtube"][0] == "works"


def test_the_command_succeeds_when_the_only_trouble_is_providers_not_set_up(upstream, cli):
    done = cli("check_providers", "--json", env=upstream.environment())
    states = {jsonlib.loads(line)["state"] for line in done.stdout.splitlines()}
    assert (done.returncode, states) == (0, {"works", "not set up", "not checked"})


def test_the_command_exits_with_1_and_names_a_rejected_setting_but_not_its_value(upstream, cli):
    fail(upstream, "api.telegram.org", json({"error_code": 401, "description": "Unauthorized"}, 401))
    done = cli("check_providers", env=upstream.environment(full=True))
    assert done.returncode == 1
    assert "credential rejected; check SOCIALGRAPH_TELEGRAM_BOT_TOKEN" in done.stdout
    assert ALL_KEYS["TELEGRAM_BOT_TOKEN"] not in done.stdout + done.stderr
