"""The demo is seeded once, by its real command, and each test looks for one story in it."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from generators.contract.graph import MAX_CHAIN_LENGTH
from generators.contract.results import STATUSES
from generators.platforms import PLATFORMS
from socialgraph.demo.stories.accounts import SERIAL_LAUNCHES
from socialgraph.explorer.flags import FLAGS
from socialgraph.intake.addresses import canonical_address
from tests.support.command_line import CommandLine

KINDS = ("accounts", "venues", "contents")


@pytest.fixture(scope="module")
def run(django_db_setup, mongodb_uri, tmp_path_factory):
    command_line = CommandLine(MONGODB_URI=mongodb_uri, SOCIALGRAPH_HOME=tmp_path_factory.mktemp("home"))

    def run(*args):
        done = command_line("demo", *args)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def demo(run, django_db_blocker):
    with django_db_blocker.unblock():
        demo = connection.database.client[f"{connection.database.name}_demo"]
    demo.client.drop_database(demo)
    run("seed_demo")
    return demo


def urls_of(demo, name):
    return demo.tokens.find_one({"name": name})["social_urls"]


def chain_of(demo, name):
    posts = [demo.contents.find_one({"_id": urls_of(demo, name)[0]["root_id"]})]
    while parent := posts[-1]["parent_content_id"]:
        posts.append(demo.contents.find_one({"_id": parent}))
    return len(posts), posts[-1]["original"]


def flags_of(demo, name):
    return demo.tokens.find_one({"name": name}).get("signals", {}).get("flags", [])


def test_there_are_a_few_hundred_tokens_with_valid_addresses(demo):
    tokens = list(demo.tokens.find())
    assert len(tokens) > 250
    assert all(canonical_address(each["chain"], each["address"]) == each["address"] for each in tokens)
    assert all(each["launched_at"] < each["first_seen_at"] for each in tokens)


def test_every_platform_has_objects(demo):
    assert {name for kind in KINDS for name in demo[kind].distinct("platform")} == set(PLATFORMS)


def test_every_status_is_there_and_nothing_is_pending(demo):
    assert set(demo.tokens.distinct("social_urls.status")) - {None} == set(STATUSES) - {"pending"}


def test_one_account_is_renamed_for_launch_after_launch_over_weeks(demo):
    account = demo.accounts.find_one({"handles.key": "moonottercoin"})
    seen = [each["first_seen_at"] for each in account["handles"]]
    assert len(seen) == account["token_count"] == len(SERIAL_LAUNCHES)
    assert seen == sorted(seen) and seen[-1] - seen[0] > timedelta(weeks=4)


def test_a_handle_and_an_invite_are_handed_over(demo):
    assert demo.accounts.count_documents({"handles.key": "lunarlynx"}) == 2
    assert sorted(demo.ties.distinct("platform", {"late": "hand_over"})) == ["discord", "x"]


def test_an_account_is_made_long_after_its_tokens_launch(demo):
    assert demo.ties.find_one({"handle": "RelicRaven"})["late"] == "made_after_launch"


def test_a_famous_post_is_listed_by_dozens_and_quoted_for_others(demo):
    post = demo.contents.find_one({"_id": urls_of(demo, "Biscuit")[0]["root_id"]})
    assert post["token_count"] > post["listed_count"] > 36


@pytest.mark.parametrize(
    ("name", "chain"),
    [
        ("Echo Quail", (5, None)),
        ("Endless Toad", (MAX_CHAIN_LENGTH, "capped")),
        ("Missing Moth", (3, "unavailable")),
        ("Reef AI", (2, None)),
        ("Parrot Says Buy", (2, None)),
    ],
)
def test_chains_are_whole_capped_or_broken(demo, name, chain):
    assert chain_of(demo, name) == chain


def test_a_post_is_not_by_the_account_in_its_url(demo):
    assert "wrong_author" in flags_of(demo, "Official Zoo Coin")


def test_a_profile_points_back_to_one_token_and_not_to_its_imitator(demo):
    assert "points_back" in flags_of(demo, "Honest Badger")
    assert "points_back" not in flags_of(demo, "Honest Badger Classic") + flags_of(demo, "Sourdough")


def test_every_signal_is_raised_for_some_token(demo):
    assert set(demo.tokens.distinct("signals.flags")) - {None} == set(FLAGS)


def test_a_refresh_saw_an_account_suspended_after_launch(demo):
    account = demo.accounts.find_one({"handle": "SafeUrchin"})
    assert account["unavailable"]["status"] == "suspended"
    assert account["unavailable"]["since"] > account["first_seen_at"] + timedelta(weeks=1)


def test_numbers_have_a_history(demo):
    account = demo.accounts.find_one({"handle": "RivertonZoo"})
    assert len({point["at"].date() for point in demo.metric_series.find({"object_id": account["_id"]})}) > 4


def test_short_links_end_at_objects(demo):
    urls = urls_of(demo, "Shortcut Shrew")
    assert [(url["status"], "leads_to" in url) for url in urls] == [("ok", True)] * 4


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("accounts", "name", "Zig-Zag"),
        ("accounts", "name", "🐸🚀"),
        ("venues", "title", "달토끼 공식"),
        ("contents", "title", "Launch day"),
        ("accounts", "handles.key", "turboheroncoin"),
        ("accounts", "handle", "HonestBadger"),
    ],
)
def test_look_alikes_and_names_without_a_key_await_review(demo, candidates, kind, field, value):
    assert str(demo[kind].find_one({field: value})["_id"]) in candidates


def test_boilerplate_titles_are_there(demo):
    assert demo.contents.count_documents({"title": "Home"}) == 3


@pytest.fixture(scope="module")
def candidates(demo, run):
    return run("export", "review_candidates")


def test_seeding_again_changes_nothing(demo, run):
    before = list(demo.tokens.find()), demo.token_links.count_documents({})
    run("seed_demo")
    assert (list(demo.tokens.find()), demo.token_links.count_documents({})) == before


def test_the_served_world_is_the_seeded_one_and_skips_stay(demo, run):
    def state():
        urls = [url["status"] for token in demo.tokens.find() for url in token["social_urls"]]
        return (
            urls,
            demo.object_changes.count_documents({}),
            [demo[kind].count_documents({}) for kind in KINDS],
        )

    before = state()
    run("refresh", "--all")
    run("collect")
    assert state() == before


def test_one_feed_is_on_and_brings_tokens(demo, run):
    run("collect_feeds")
    assert demo.tokens.count_documents({"tracking": "discovered"}) > 0


def test_the_seeded_data_breaks_no_rule(demo, run):
    run("check_data")


def test_the_real_database_is_never_seeded(db):
    with pytest.raises(CommandError, match="demo's database"):
        call_command("seed_demo")
    assert db.tokens.count_documents({}) == 0
