import pytest

from socialgraph.explorer import limits
from socialgraph.explorer.chains import chain_of
from tests.support.exploring import post_url, posts, stored
from tests.support.graphs import add_token, resolve


def collected(number, *keys, original=None):
    add_token(urls=[post_url(number)])
    resolve(post_url(number), posts(*((key, "1") for key in keys), original=original))


def shape(db, key):
    chain = chain_of(stored(db, "content", key))
    return str(chain.length), chain.end


@pytest.mark.parametrize("original", ["unavailable", "capped"])
def test_a_chain_says_why_it_stops(db, original):
    collected(1, "a", "b", original=original)
    assert shape(db, "a") == ("at least 2", original)


def test_chains_collected_apart_join_up(db):
    collected(1, "a", "b", original="capped")
    collected(2, "b", "c", "d")
    assert shape(db, "a") == ("4", "complete")


def test_a_loop_is_followed_once(db):
    collected(1, "a", "b")
    collected(2, "b", "a")
    assert shape(db, "a") == ("2", "loop")


def test_a_chain_past_the_limit_says_that_it_goes_on(db, monkeypatch):
    monkeypatch.setattr(limits, "MAX_COUNT", 3)
    collected(1, *"abcde")
    assert shape(db, "a") == ("at least 3", "cut")
