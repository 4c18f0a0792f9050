import pytest

from socialgraph.demo.simulator.world import Place, Post


@pytest.fixture
def chat(upstream):
    def add(handle="Acme", id=11, **fields):
        return upstream.world.add(
            Place(platform="telegram", id=id, handle=handle, **{"title": "Acme"} | fields)
        )

    return add


@pytest.fixture
def post(upstream):
    return lambda id="acme/5", **fields: upstream.world.add(Post(platform="telegram", id=id, **fields))
