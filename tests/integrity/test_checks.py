import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from socialgraph.integrity import checks
from tests.support.graphs import account, add_token, content, resolve

POST = "https://x.com/acme/status/1800000000000000001"


@pytest.fixture
def collected(db):
    add_token(urls=[POST, "https://t.me/acmecoin", "junk"])
    resolve(POST, chain(*(Bundle(creator=account(key), content=content(key)) for key in "12")))
    return db


DAMAGE = [
    ("tokens", {"social_urls.0.status": "fine"}, "is no status"),
    ("tokens", {"social_urls.2.cause": None}, "has a cause"),
    ("tokens", {"social_urls.0.observation_id": ObjectId()}, "R-13"),
    ("tokens", {"social_urls.1.awaits": None}, "would never be tried"),
    ("tokens", {"social_urls.1.awaits": "telegram_chat:other"}, "not in the queue"),
    ("tokens", {"social_urls.2.raw": POST}, "listed twice"),
    ("token_links", {"link_depth": 2}, "link depths"),
    ("token_links", {"entry_url": "https://example.com/"}, "different entry URLs"),
    ("token_links", {"object_id": ObjectId()}, "does not exist"),
    ("token_links", {"token_id": ObjectId()}, "names nothing"),
    ("token_links", {"platform": "reddit"}, "not the object's"),
    ("ties", {"late": "hand_over"}, "does not follow from its links"),
    ("accounts", {"platform_key": 7}, "R-7"),
    ("accounts", {"outbound_urls": ["acme"]}, "R-9"),
    ("accounts", {"token_count": 2}, "counts of tokens"),
    ("accounts", {"metrics_latest": {"followers": 0}}, "newest metric point"),
    ("contents", {"creator_id": ObjectId()}, "creator_id names nothing"),
    ("contents", {"original": "capped"}, "a reason for having none"),
    ("metric_series", {"object_id": ObjectId()}, "names nothing"),
]


def test_collected_data_passes(collected, cli):
    assert cli("check_data").returncode == 0


@pytest.mark.parametrize(("collection", "damage", "words"), DAMAGE, ids=[words for *_, words in DAMAGE])
def test_damage_is_found(collected, collection, damage, words):
    collected[collection].update_one({}, {"$set": damage})
    assert any(words in problem for problem in checks.problems())


def test_wrong_counts_fail_the_command_until_they_are_rebuilt(collected, cli):
    collected.ties.delete_one({})
    collected.accounts.update_one({}, {"$set": {"listed_count": 9}})
    assert cli("check_data").returncode == 1
    assert cli("check_data", "--rebuild").returncode == 0
