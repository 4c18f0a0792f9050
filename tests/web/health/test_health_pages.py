import html
import re
import socket
import time

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from pymongo import MongoClient
from selectolax.lexbor import LexborHTMLParser

from generators.contract.results import NoGraph
from socialgraph import flags, health
from socialgraph.health import totals
from socialgraph.web.health import monitoring
from tests.support.graphs import add_token, resolve
from tests.support.queries import no_collection_scan

URL = "https://x.com/acme"


def budget():
    return next(p["spend"]["budget"] for p in health.report()["providers"] if p["name"] == "twitterapi")


def test_every_figure_opens_the_urls_behind_it(client_as, operator, upstream, cli):
    add_token("<b>Acme", [URL, "soon", "https://x.com/i/grok/1", "https://www.tiktok.com/@acme"])
    assert cli("collect", env=upstream.environment()).returncode == 0
    add_token("<b>Acme", ["https://t.me/acmedog"])
    totals.renew()
    client = client_as(operator)
    links = set(re.findall(r'href="(/health/urls/[^"]*)"', client.get("/health/").text))
    assert len(links) > 10
    empty = [link for link in links if "&lt;b&gt;Acme" not in client.get(html.unescape(link)).text]
    assert empty == ["/health/urls/?status=error"]


def test_the_url_list_uses_an_index_and_downloads(client_as, operator):
    add_token(urls=[URL, "https://t.me/acmedog"])
    resolve(URL, NoGraph("error", "rate_limited"))
    client = client_as(operator)
    with no_collection_scan():
        lines = client.get("/health/urls/?cause=rate_limited&download=jsonl").getvalue().splitlines()
    assert [URL.encode() in line for line in lines] == [True]


@pytest.mark.parametrize(
    "query",
    [
        *("status=$ne", "since=soon", "since=0001-01-01T00:00%2B05:00", "token=1", "cause=%00", "after=x"),
        "since=2024-02-01&until=2024-01-01",
    ],
)
def test_a_bad_filter_is_refused(client_as, operator, query):
    assert client_as(operator).get(f"/health/urls/?{query}").status_code == 400


def test_a_url_shows_its_attempts(client_as, operator):
    token_id = add_token(urls=[URL])
    resolve(URL, NoGraph("error", "rate_limited"))
    client = client_as(operator)
    assert "asked us to slow down" in client.get(f"/health/attempts/{token_id}/0/").text
    assert b"rate_limited" in client.get(f"/health/attempts/{token_id}/0/?download=csv").getvalue()
    assert client.get(f"/health/attempts/{token_id}/1/").status_code == 404


def test_staff_pause_and_resume_a_platform(client_as, staff):
    for position in ("paused", "resumed"):
        client_as(staff).post("/health/platforms/x/", {"position": position})
        assert flags.is_on(flags.platform_paused("x")) == (position == "paused")


@pytest.mark.parametrize(("typed", "stored"), [("2.5", 2.5), ("0", 0), ("-1", 10), ("nan", 10), ("", 10)])
def test_staff_change_a_budget_to_a_sound_amount_only(client_as, staff, typed, stored):
    client_as(staff).post("/health/budgets/twitterapi/", {"dollars": typed})
    assert budget() == stored


def test_only_staff_change_anything(client_as, reviewer):
    paths = ["/health/platforms/x/", "/health/budgets/twitterapi/", "/jobs/start/", "/jobs/selected/"]
    client = client_as(reviewer)
    assert {client.post(path).status_code for path in [*paths, f"/jobs/{'a' * 24}/cancel/"]} == {403}


def test_healthz_needs_no_sign_in(client, db):
    assert client.get("/healthz").text == "ok\n"


def test_healthz_says_503_soon_when_the_database_does_not_answer(client, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent, MongoClient(*silent.getsockname()) as away:
        monkeypatch.setattr(monitoring, "database", lambda: away.db)
        began = time.monotonic()
        response = client.get("/healthz")
        assert time.monotonic() - began < 15  # The driver alone would wait 30 seconds.
    assert (response.status_code, response.text) == (503, "service unavailable\n")


@pytest.mark.parametrize(
    ("key", "header", "status"),
    [
        ("", "Bearer ", 404),
        ("k", "", 401),
        ("k", "Bearer é", 401),
        ("k", "Basic k", 401),
        ("k", "Bearer k", 200),
    ],
)
def test_metrics_need_the_key(client, db, monkeypatch, key, header, status):
    monkeypatch.setenv("SOCIALGRAPH_METRICS_KEY", key)
    add_token(urls=[URL])
    response = client.get("/metrics", headers={"Authorization": header})
    assert response.status_code == status
    assert ("socialgraph_queue_length 1.0" in response.text) == (status == 200)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        (0, "$0.05 spent today. A budget of $0 stops paid calls."),
        (0.02, "$0.05 spent today, over the budget of $0.02"),
        (1, "$0.05 of $1.00 spent today"),
    ],
)
def test_spending_reads_true_after_a_budget_is_lowered(limit, words):
    provider = {"name": "paid", "spend": {"dollars": 0.05, "budget": limit}}
    assert words in " ".join(
        strip_tags(render_to_string("health/_provider.html", {"provider": provider})).split()
    )


def test_the_rows_of_the_grid_add_up_to_its_totals(client_as, operator):
    add_token(urls=[URL, "soon", "later"])
    totals.renew()
    table = LexborHTMLParser(client_as(operator).get("/health/").text).css_first(".health-grid tbody")
    *parts, whole = (sum(int(link.text()) for link in row.css("a")) for row in table.css("tr"))
    assert sum(parts) == whole == 3
