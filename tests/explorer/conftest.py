import pytest

from socialgraph.explorer import limits


@pytest.fixture
def low_limits(monkeypatch):
    """A handful of tokens make an object famous."""
    for name, value in {"BLOCK": 2, "RARE": 4, "RARE_TIES": 9, "MAX_EARLIER": 3}.items():
        monkeypatch.setattr(limits, name, value)
