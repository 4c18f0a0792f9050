import random
from contextlib import contextmanager

import pytest

from generators import router
from generators.contract.graph import Bundle, chain
from socialgraph.browse.listed_urls import listed_urls
from socialgraph.collection import queue
from socialgraph.intake.listing import ListedText, NewToken, Origin, classified
from socialgraph.intake.store import add_tokens
from socialgraph.mongo import now
from socialgraph.upkeep import reclassifying
from socialgraph.upkeep.reclassifying import reclassify, under_new_rules
from tests.support.graphs import PERSON, account, add_token, content, resolve, token
from tests.support.queries import recorded

ACME = "https://x.com/acme"


@pytest.fixture
def old_rules(db, monkeypatch):
    """Within it, each text is read as its value was. After it, the rules have a new version."""

    @contextmanager
    def reading(as_if):
        real = router.classify
        with monkeypatch.context() as patch:
            patch.setattr(router, "classify", lambda text: real(as_if.get(text, text)))
            yield
        monkeypatch.setattr(router, "RULES_VERSION", "new")

    return reading


def test_unchanged_rules_cost_one_query(db):
    reclassify()
    add_token(urls=[ACME])
    with recorded() as commands:
        reclassify()
    assert len(commands) == 1


def test_a_url_that_means_the_same_is_left_alone(db, old_rules):
    with old_rules({}):
        token_id = add_token(urls=[ACME, "junk", "@bare", "https://x.com/home"])
        resolve(ACME, chain(Bundle(creator=account("11", "acme"))))
    before = token(token_id)
    reclassify()
    assert (token(token_id), db.work_items.count_documents({"due_at": {"$exists": True}})) == (before, 0)


@pytest.mark.parametrize("was", ["junk", "https://x.com/home"])
def test_a_url_that_the_rules_have_learnt_is_collected(old_rules, was):
    with old_rules({ACME: was}):
        token_id = add_token(urls=[ACME])
    reclassify()
    resolve(ACME, chain(Bundle(creator=account("11", "acme"))))
    assert token(token_id)["social_urls"][0]["status"] == "ok"


@pytest.mark.parametrize(("raw", "status"), [(ACME, "pending"), ("https://x.com/home", "unsupported")])
def test_origins_history_and_links_stay(db, old_rules, raw, status):
    with old_rules({raw: "https://example.com/"}):
        token_id = add_token(urls=[raw])
        resolve(raw, chain(Bundle(content=content("example.com", "website"))))
    (before,) = token(token_id)["social_urls"]
    reclassify()
    (after,) = token(token_id)["social_urls"]
    assert (after["status"], after["platform"], db.token_links.count_documents({})) == (status, "x", 1)
    assert after["history"][:1] == before["history"]
    for name in ("origins", "observation_id", "attempts"):
        assert after[name] == before[name]


def test_an_object_found_under_new_rules_is_no_hand_over(db, old_rules):
    with old_rules({ACME: "https://example.com/"}):
        token_id = add_token(urls=[ACME])
        resolve(ACME, chain(Bundle(content=content("example.com", "website"))))
    reclassify()
    resolve(ACME, chain(Bundle(creator=account("11", "acme"))))
    assert db.token_links.distinct("hand_over") == [False]
    assert listed_urls(token(token_id))[0].moved is None


def test_two_entries_that_become_one_keep_both_origins(old_rules):
    def give(text, origin):
        return add_tokens([NewToken("base", "0x" + "1" * 40, urls=(text,))], origin)[0]

    with old_rules({"acme.com": "junk"}):
        token_id = give(ListedText("acme.com"), PERSON).token_id
        give(ListedText("acme.com", "tiktok"), Origin("feed:test"))
    assert len(token(token_id)["social_urls"]) == 2
    reclassify()
    (url,) = token(token_id)["social_urls"]
    assert [origin["name"] for origin in url["origins"]] == ["person:test", "feed:test"]
    assert give(ListedText("acme.com", "tiktok"), Origin("feed:test")).outcome == "unchanged"


def test_it_goes_on_from_where_it_stopped(db, old_rules, monkeypatch):
    with old_rules({ACME: "junk"}):
        ids = [add_token(urls=[ACME]) for _ in range(5)]
    monkeypatch.setattr(reclassifying, "TOKENS_AT_ONCE", 2)
    batches, enqueue = [], queue.enqueue

    def fail_once(*args):
        batches.append(args)
        if len(batches) == 2:
            raise KeyboardInterrupt
        enqueue(*args)

    monkeypatch.setattr(queue, "enqueue", fail_once)
    with pytest.raises(KeyboardInterrupt):
        reclassify()
    assert db.tokens.count_documents({"social_urls.status": "pending"}) == 2
    reclassify()
    assert [[url["status"] for url in token(id)["social_urls"]] for id in ids] == [["pending"]] * 5
    assert db.work_items.find_one()["requests"] == 3


def test_whatever_a_text_was_taken_for_it_ends_as_if_newly_listed():
    chance, at = random.Random(6), now()
    texts = [*(url for urls in router.examples().values() for url in urls), "junk", "@bare", "x.com/home"]
    for _ in range(300):
        raw, mistaken = chance.choices(texts, k=2)
        old = classified(ListedText(mistaken), at) | {"raw": raw, "origins": []}
        (again,) = under_new_rules([old], at)
        assert under_new_rules([again], at) == [again]
        again.pop("history", None)
        assert again == classified(ListedText(raw), at) | {"origins": []}
