import pytest

from generators.x.fxtwitter import canary


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(canary, "PATIENCE", (0.02,))


@pytest.fixture(params=["fxtwitter", "twitterapi"])
def config(request, upstream):
    return upstream.config() if request.param == "fxtwitter" else upstream.full_config()
