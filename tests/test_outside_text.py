"""Markup, formulas, `$` operators, right-to-left marks, NUL and very long text stay text everywhere."""

import csv
import io
import json
from urllib.parse import urlencode, urlsplit

import pytest
from django.conf import settings
from django.db import connection
from django.http import QueryDict
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from generators.platforms import PLATFORMS
from socialgraph.alerts.message import message_of
from socialgraph.export.catalogue import exports
from socialgraph.export.formats import chunks
from tests.support.crawling import aside, crawl, open_whole, sticking_out, visit
from tests.support.database import empty_collections
from tests.support.outside_text import HUGE, INJECTED, LINES, OPERATOR, SHORT, WIDE, fill
from tests.support.simulator import simulating
from tests.support.users import make_user

OBJECTS = ("accounts", "venues", "contents")
BAD_VALUES = (OPERATOR, "a\0b", HUGE, "-1", "9" * 30, "²", "0001-01-01", "9999-12-31", b"\xff")


@pytest.fixture(scope="module")
def user(django_db_setup, django_db_blocker):
    """An admin, in a database that is filled once for all these tests."""
    with django_db_blocker.unblock(), simulating() as upstream:
        empty_collections()
        user = make_user("admin")
        aside(fill, upstream, user)
        yield user


@pytest.fixture
def _django_db_helper(user):
    """In place of the one that empties the database before each test."""


@pytest.fixture(scope="module")
def client(user):
    client = Client(raise_request_exception=False)
    client.force_login(user)
    return client


@pytest.fixture(scope="module")
def visits(client):
    stored = connection.database
    pages = [f"/{name}/{each['_id']}/" for name in ("tokens", *OBJECTS) for each in stored[name].find()]
    first, second = stored.tokens.distinct("_id")[:2]
    searches = [
        f"/{path}?{urlencode({'q': text})}" for path in ("", "search/") for text in (SHORT, WIDE, "sum")
    ]
    pages += [f"/graph/{rest}token={first}" for rest in ("graphml/?", "?download=csv&")]
    return crawl(
        client, ["/", *pages, *searches, "/search/suggestions/?q=sum", f"/compare/?a={first}&b={second}"], 2
    )


def assert_safe_in_a_spreadsheet(text):
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not [cell[:40] for cell in cells if cell.lstrip().startswith(("=", "@", "+"))]


def test_every_platform_stores_the_text_and_nothing_fails(db):
    holding = {"$or": [{field: {"$regex": "<injected>"}} for field in ("name", "title", "bio", "text")]}
    assert {platform for name in OBJECTS for platform in db[name].distinct("platform", holding)} == set(
        PLATFORMS
    )
    assert set(db.tokens.distinct("social_urls.status")) & {"error", "pending"} == set()
    assert {SHORT, WIDE, OPERATOR, LINES} <= set(db.tokens.distinct("name"))


def test_every_link_leads_to_an_answer(visits):
    assert [(each.url[:200], each.status) for each in visits if each.status >= 400] == []


def test_no_page_turns_text_into_markup(visits):
    pages = [each for each in visits if each.is_html]
    markup = f"{INJECTED}, [{INJECTED}], [href^=javascript]"
    assert [each.url for each in pages if LexborHTMLParser(each.text).css_first(markup)] == []
    assert len({each.route for each in pages if "&lt;injected&gt;" in each.text}) >= 15


def test_downloads_hold_no_formula_and_stay_well_formed(visits):
    downloads = [each for each in visits if "download" in each.query]
    assert len({each.route for each in downloads}) >= 8
    for each in downloads:
        if each.query["download"] == "csv":
            assert_safe_in_a_spreadsheet(each.text)
        else:
            assert all(map(json.loads, each.text.split("\n")[:-1]))


def test_exports_hold_no_formula_and_keep_the_text(db):
    written = {}
    for name, export in exports().items():
        assert_safe_in_a_spreadsheet(b"".join(chunks("csv", *export[:1], export.rows())).decode())
        lines = b"".join(chunks("jsonl", export.columns, export.rows())).splitlines()
        written[name] = [json.loads(line) for line in lines]
    assert {SHORT, WIDE, OPERATOR, LINES} <= {each["name"] for each in written["tokens"]}


def test_alerts_are_sent_as_short_plain_text(db):
    messages = [message_of(each) for each in db.notifications.find()]
    assert any("SUM" in message.title + message.body for message in messages)
    for title, body in messages:
        assert title.isprintable() or title.replace("\N{ZERO WIDTH SPACE}", "").isprintable()
        assert not set(title + body) & set("<>\0\r\x1b\u202e") and len(title + body) <= 4096


def test_the_log_has_no_forged_line(client, visits):
    client.get("/", headers={"Host": LINES})  # Refusing it logs the text.
    log = settings.HOME / "logs" / "socialgraph.log"
    assert b"forged" in log.read_bytes()
    assert all("level" in json.loads(line) for line in log.read_bytes().splitlines())


def test_no_parameter_of_any_page_causes_a_server_error(client, visits, monkeypatch):
    asked, failed = set(), set()
    for method in ("__getitem__", "__contains__", "getlist"):
        read = getattr(QueryDict, method)
        monkeypatch.setattr(
            QueryDict, method, lambda self, name, *rest, read=read: asked.add(name) or read(self, name, *rest)
        )
    for page in {each.route: each for each in reversed(visits)}.values():
        asked.clear()
        visit(client, page.url, page.fragment)
        for name, value in [(name, value) for name in asked for value in BAD_VALUES]:
            url = f"{urlsplit(page.url).path}?{urlencode(page.query | {name: value})}"
            if visit(client, url, page.fragment).status >= 500:
                failed.add((page.route, name, value[:30]))
    assert failed == set()


def test_no_page_scrolls_sideways(visits, page_as, user):
    page, found = page_as(user), {}
    for each in _longest_of_each_route(visits):
        open_whole(page, each.url)
        for width in (375, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            if elements := sticking_out(page):
                found[each.url[:60], width] = elements
        assert page.locator(f"{INJECTED}, [{INJECTED}]").count() == 0
    assert found == {}


def _longest_of_each_route(visits):
    pages = sorted((each for each in visits if each.is_page), key=lambda each: each.text.count("WWWW"))
    return {(each.route, "Refused" in each.text): each for each in pages}.values()
