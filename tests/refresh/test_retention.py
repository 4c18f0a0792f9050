from datetime import timedelta

import pytest

from socialgraph.collection import ties
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.providers import reddit, youtube
from socialgraph.demo.simulator.world import Person, Place, Post
from socialgraph.models.tie import Tie
from socialgraph.mongo import rows
from socialgraph.refresh import retention
from tests.support.graphs import add_token, collect, day, token
from tests.support.queries import no_collection_scan
from tests.support.refreshing import dated, only, refresh


@pytest.fixture
def video(db, upstream):
    upstream.world.add(Person(platform="youtube", id=11, handle="secret", name="Secret", created=day(9)))
    post = upstream.world.add(Post(platform="youtube", id=youtube.post_id(0), author=11, title="Secret plan"))
    add_token(urls=[youtube.url_of(post)], launched_at=day(1))
    collect(upstream.full_config())
    return post


@pytest.fixture
def post(db, upstream):
    upstream.world.add(Person(platform="reddit", id=1, handle="secret"))
    upstream.world.add(Place(platform="reddit", id=1, handle="place"))
    post = Post(platform="reddit", id=reddit.post_id(1), author=1, place=1, title="Secret", text="Secret one")
    add_token(urls=[reddit.url_of(upstream.world.add(post))])
    collect(upstream.full_config())
    return post


def let_days_pass(db, days):
    def earlier(value):
        if isinstance(value, list):
            return [earlier(each) for each in value]
        if not isinstance(value, dict):
            return value
        ours = ("at", "read_at", "first_seen_at", "last_seen_at")
        return {k: v - timedelta(days=days) if k in ours and v else earlier(v) for k, v in value.items()}

    for name in ("accounts", "contents", "metric_series", "object_changes"):
        for doc in list(db[name].find()):
            db[name].replace_one({"_id": doc["_id"]}, earlier(doc))


def holds_the_secret(db, *names):
    return [name for name in (*names, "object_changes") if "secret" in str(list(db[name].find())).lower()]


def test_youtube_data_is_kept_for_29_days(db, video):
    let_days_pass(db, 29)
    retention.sweep()
    assert (only("content")["title"], db.metric_series.count_documents({})) == ("Secret plan", 2)


def test_youtube_data_not_read_for_30_days_is_erased_but_keys_and_links_stay(db, video, noted):
    links, key = list(db.token_links.find()), only("content")["platform_key"]
    let_days_pass(db, 30)
    with no_collection_scan():
        retention.sweep()
    retention.sweep()
    assert holds_the_secret(db, "accounts", "contents") == []
    assert (db.metric_series.count_documents({}), only("content")["metrics_latest"]) == (0, None)
    assert (only("content")["platform_key"], list(db.token_links.find())) == (key, links)
    assert len(noted) == 2
    assert {"name", "handles", "erased_at"} <= set(noted[0])


def test_a_refresh_in_time_keeps_the_fields_but_not_old_points_and_changes(db, upstream, video):
    let_days_pass(db, 20)
    video.title = "Public plan"
    refresh(upstream.full_config())
    assert len(dated(db)) == 1
    let_days_pass(db, 11)
    retention.sweep()
    assert only("content")["title"] == "Public plan"
    assert (dated(db), db.metric_series.count_documents({})) == ([], 2)


def test_hearing_that_a_video_is_gone_does_not_extend_its_time(db, upstream, video):
    let_days_pass(db, 20)
    video.state = "gone"
    refresh(upstream.full_config())
    let_days_pass(db, 11)
    retention.sweep()
    assert (only("content")["title"], only("content")["unavailable"]["status"]) == (None, "not_found")


def test_a_later_refresh_fills_it_again_and_ties_follow(db, upstream, video):
    def late():
        tie = rows(Tie).find_one({"object": "account"})
        derived = ties.derive({tie["token_id"]: token(tie["token_id"])})
        assert tie["late"] == derived[tie["token_id"], tie["object_id"]]["late"]
        return tie["late"]

    before = only("account")
    let_days_pass(db, 31)
    retention.sweep()
    assert late() is None
    refresh(upstream.full_config())
    same = ("name", "handle", "url", "created_at", "metrics_latest", "data")
    assert [only("account")[name] for name in same] == [before[name] for name in same]
    assert (only("account")["erased_at"], late()) == (None, "made_after_launch")
    assert {field for field, *_ in dated(db)} == {"erased_at"}


def test_other_platforms_keep_everything(db, acme):
    let_days_pass(db, 400)
    retention.sweep()
    assert (only("account")["name"], db.metric_series.count_documents({})) == ("Acme", 1)


def test_a_post_deleted_on_reddit_is_erased_with_its_earlier_texts(db, upstream, post):
    post.text = "Secret two"
    refresh(upstream.full_config())
    post.variant = "deleted"
    refresh(upstream.full_config())
    assert holds_the_secret(db, "contents") == []
    assert db.metric_series.count_documents({"object": "content"}) == 0
    assert only("content")["unavailable"]["cause"] == "deleted_by_author"
    assert db.token_links.count_documents({}) == 3


def test_a_deleted_reddit_account_is_erased_and_can_come_back(db, upstream, post):
    author = upstream.world.person_by_id("reddit", 1)
    author.state = "gone"
    refresh(upstream.full_config())
    assert holds_the_secret(db, "accounts") == []
    author.state = "live"
    refresh(upstream.full_config())
    assert (only("account")["handle"], only("account")["unavailable"]) == ("secret", None)


def test_neither_a_suspension_nor_a_failure_erases(db, upstream, post):
    upstream.world.person_by_id("reddit", 1).state = "suspended"
    refresh(upstream.full_config())
    upstream.fault = FAULTS["503"]
    refresh(upstream.full_config())
    assert holds_the_secret(db, "accounts", "contents") == ["accounts", "contents"]


def test_the_page_of_an_erased_object_says_why_it_is_empty(db, upstream, post, client_as, operator):
    post.variant = "deleted"
    refresh(upstream.full_config())
    page = client_as(operator).get(f"/contents/{only('content')['_id']}/").text
    assert "terms do not let us keep" in page
    assert "Secret one" not in page
    assert client_as(operator).get(f"/tokens/{db.tokens.find_one()['_id']}/").status_code == 200
