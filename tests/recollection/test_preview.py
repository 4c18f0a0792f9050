import pytest

from generators.contract.graph import Bundle, chain
from socialgraph.collection.recollecting import Selection
from socialgraph.recollection import finding, preview
from tests.support.graphs import account, add_token, resolve

TIKTOK = "https://www.tiktok.com/@acme"

pytestmark = pytest.mark.usefixtures("db")


def test_a_shared_target_is_priced_once_and_its_refresh_too(upstream, monkeypatch):
    for name, value in upstream.environment(full=True).items():
        monkeypatch.setenv(name, value)
    for _ in range(3):
        add_token(urls=[TIKTOK, "soon"])
    resolve(TIKTOK, chain(Bundle(creator=account("1", "acme", "tiktok"))))
    found = preview.preview(Selection())
    assert (found.urls, found.targets, found.refreshes, found.calls, found.sampled) == (3, 1, 1, 2, False)
    assert found.dollars == pytest.approx(0.0038)


def test_what_would_be_skipped_costs_nothing():
    add_token(urls=[TIKTOK])
    found = preview.preview(Selection(platform="tiktok"))
    assert (found.skipped, found.calls, found.dollars) == (1, 0, 0)


def test_too_many_tokens_are_estimated_from_a_sample(monkeypatch):
    monkeypatch.setattr(preview, "MOST_TOKENS", 3)
    monkeypatch.setattr(preview, "SAMPLE", 2)
    for number in range(6):
        add_token(urls=[f"https://x.com/acme{number}"])
    found = preview.preview(Selection())
    assert (found.urls, found.sampled) == (6, True)


def test_pages_give_each_url_once_however_sparse(monkeypatch):
    monkeypatch.setattr(finding, "STRETCHES", (1, 2))
    for number in range(12):
        add_token(urls=[f"https://x.com/i/{'spaces' if number % 4 == 0 else 'grok'}/{number}"])
    selection, seen, cursor = Selection(shape="x.com/i/spaces/*"), [], None
    while cursor or not seen:
        page = finding.url_page(selection, cursor, 1)
        seen, cursor = seen + [url["url"] for url in page.items], page.cursor
    assert seen == [url["url"] for url in finding.all_urls(selection)]
    assert len(seen) == 3
