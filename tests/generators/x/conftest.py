import pytest

from generators.x.fxtwitter import canary
from socialgraph.demo.simulator.providers.x import post_id
from socialgraph.demo.simulator.world import Person, Post


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(canary, "PATIENCE", (0.02,))


@pytest.fixture(params=["fxtwitter", "twitterapi"])
def config(request, upstream):
    return upstream.config() if request.param == "fxtwitter" else upstream.full_config()


@pytest.fixture
def person(upstream):
    return lambda id=11, handle="Acme", **fields: upstream.world.add(
        Person(platform="x", id=id, handle=handle, **fields)
    )


@pytest.fixture
def post(upstream, person):
    """Scripts post `n`, by account 11 unless told otherwise."""
    person()

    def add(n, author=11, quotes=None, **fields):
        original = post_id(quotes) if quotes else None
        return upstream.world.add(Post(platform="x", id=post_id(n), author=author, quotes=original, **fields))

    return add
