import pytest

from socialgraph import changes
from socialgraph.demo.simulator.world import Person
from tests.support.graphs import add_token, collect


@pytest.fixture
def acme(db, upstream):
    """An X account that has been collected. Changing it changes what the provider says."""
    person = upstream.world.add(
        Person(platform="x", id=11, handle="acme", name="Acme", bio="Soon", followers=5)
    )
    add_token(urls=["https://x.com/acme"])
    collect(upstream.config())
    upstream.requests.clear()
    return person


@pytest.fixture
def noted(monkeypatch):
    """The fields that followers are told have changed, one list for each object."""
    fields, note = [], changes.note

    def listen(session, **parts):
        fields.extend(each["fields"] for each in parts.get("objects_changed", ()) if each["fields"])
        note(session, **parts)

    monkeypatch.setattr(changes, "note", listen)
    return fields
