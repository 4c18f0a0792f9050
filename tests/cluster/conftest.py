import pytest

from socialgraph.cluster.broker import SETTING

# An address for the tests that connect to nothing.
UNUSED_BROKER = "redis://127.0.0.1:1/0"


@pytest.fixture
def with_broker(monkeypatch):
    monkeypatch.setenv(SETTING, UNUSED_BROKER)
