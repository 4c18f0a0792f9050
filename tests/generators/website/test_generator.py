import gzip
import socket
from collections import Counter
from datetime import UTC, datetime

import pytest
from aiohttp import ThreadedResolver

from generators.transport.config import Config
from socialgraph.demo.simulator.messages import Response, html, redirect
from socialgraph.demo.simulator.providers.website import url_of
from socialgraph.demo.simulator.world import Post
from tests.support.simulator import look_up

HOME = "https://acme.example.com/"


def script(upstream, key="acme.example.com", **fields):
    return upstream.world.add(Post(platform="website", id=key, **{"title": "Acme"} | fields))


def answer(upstream, response, path="/"):
    upstream.fault = lambda request, right: response if request.path == path else right


def content(result):
    (bundle,) = result.graph.bundles
    return bundle.content


def outcome(result):
    return result.status, result.cause


def test_a_page_gives_its_title_description_time_and_social_links(upstream):
    when = datetime(2024, 5, 1, tzinfo=UTC)
    links = "https://t.me/acme https://other.example.com/ https://x.com/intent/tweet?text=hi"
    script(upstream, title='Acme <"coin">', text="To the moon", link=links, published=when)
    page = content(upstream.look_up("https://www.acme.example.com/?utm_source=x"))
    assert (page.platform_key, page.title, page.text) == ("acme.example.com", 'Acme <"coin">', "To the moon")
    assert (page.published_at, page.outbound_urls) == (when, ("https://t.me/acme",))


def test_linktree_gives_every_link_in_its_json(upstream):
    tree = script(upstream, "linktr.ee/acme", link=f"{HOME} https://t.me/acme")
    assert content(upstream.look_up(url_of(tree))).outbound_urls == (HOME, "https://t.me/acme")


def test_half_an_emoji_in_linktrees_json_loses_no_link(upstream):
    data = r'{"props": {"pageProps": {"account": {"bio": "\ud83d", "links": [{"url": "t.me/acme"}]}}}}'
    answer(upstream, html(f'<script id="__NEXT_DATA__">{data}</script>'), "/acme")
    assert content(upstream.look_up("https://linktr.ee/acme")).outbound_urls == ("https://t.me/acme",)


def test_two_addresses_that_end_at_one_page_stay_two_objects(upstream):
    script(upstream)
    old = ["https://old.example.com/", "https://older.example.com/"]
    upstream.world.short_links |= dict.fromkeys(old, HOME)
    pages = [content(result) for result in upstream.look_up_all(old)]
    assert [page.platform_key for page in pages] == ["old.example.com", "older.example.com"]
    assert {(page.title, page.data["final_url"]) for page in pages} == {("Acme", HOME)}


def test_a_claimed_canonical_is_data_and_not_identity(upstream):
    answer(upstream, html('<base href="//famous.example.com/a/"><link rel=canonical href=b>'))
    page = content(upstream.look_up(HOME))
    assert page.platform_key == "acme.example.com"
    assert page.data["canonical_url"] == "https://famous.example.com/a/b"


@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ('<meta http-equiv="refresh" content="0; url=/new">', "New"),
        ('<meta http-equiv="refresh" content="30; url=/new">', "Old"),
        ('<meta http-equiv="refresh" content="0">', "Old"),
        ('<noscript><meta http-equiv="refresh" content="0; url=/new"></noscript>', "Old"),
    ],
)
def test_only_an_immediate_refresh_to_another_address_is_followed(upstream, markup, title):
    script(upstream, "acme.example.com/new", title="New")
    answer(upstream, html(f"<title>Old</title>{markup}"))
    assert content(upstream.look_up(HOME)).title == title


def test_a_domain_that_forwards_to_a_profile_points_at_it_without_calling_the_platform(upstream):
    upstream.world.short_links[HOME] = "https://t.me/acme"
    assert content(upstream.look_up(HOME)).outbound_urls == ("https://t.me/acme",)
    assert {request.host for request in upstream.requests} == {"acme.example.com"}


def test_short_links_take_the_result_of_where_they_lead(upstream):
    script(upstream)
    upstream.world.short_links |= {"https://bit.ly/a": "https://tinyurl.com/b", "https://tinyurl.com/b": HOME}
    assert content(upstream.look_up("https://bit.ly/a")) == content(upstream.look_up(HOME))


def test_a_shortener_that_shows_a_page_of_its_own_gives_no_object(upstream):
    answer(upstream, html("<title>Warning</title>"), "/a")
    assert outcome(upstream.look_up("https://bit.ly/a")) == ("error", "upstream_unavailable:no_destination")


def test_a_body_that_is_not_html_is_a_file(upstream):
    file = content(upstream.look_up(url_of(script(upstream, "acme.example.com/a.pdf", variant="file"))))
    assert (file.subtype, file.title, file.data["media_type"]) == ("file", None, "application/pdf")


def test_the_charset_of_the_header_is_obeyed(upstream):
    body = "<title>Монета</title>".encode("koi8-r")
    answer(upstream, Response(200, body, {"Content-Type": "text/html; charset=koi8-r"}))
    assert content(upstream.look_up(HOME)).title == "Монета"


@pytest.mark.parametrize(
    "response",
    [
        html("<title>Acme</title>", 200, {"Content-Type": "text/html, text/html"}),
        Response(
            200,
            gzip.compress(b"<title>Acme</title>"),
            {"Content-Type": "text/html", "Content-Encoding": "x-gzip"},
        ),
    ],
)
def test_a_page_with_unusual_headers_is_read(upstream, response):
    answer(upstream, response)
    assert content(upstream.look_up(HOME)).title == "Acme"


@pytest.mark.parametrize(
    ("response", "status", "cause"),
    [
        (html("", 429, {"x-vercel-mitigated": "challenge"}), "blocked", "bot_check"),
        (html("<title>Hi</title>", 200, {"cf-mitigated": "challenge"}), "blocked", "bot_check"),
        (html("<script>window._cf_chl_opt={}</script>", 503), "blocked", "bot_check"),
        (html("<title>Just a moment...</title>"), "blocked", "bot_check"),
        (html("<title>Sign in - Acme</title>"), "blocked", "login_wall"),
        (html("<title>Log into Acme</title><input type=password>"), "blocked", "login_wall"),
        (redirect("/accounts/login/?next=/"), "blocked", "login_wall"),
        (html("", 401), "blocked", "login_wall"),
        (html("", 402), "blocked", "payment_required"),
        (html("", 403), "blocked", "forbidden"),
        (html("", 451), "blocked", "taken_down"),
        (redirect("ftp://acme.example.com/"), "blocked", "port_or_scheme_not_allowed"),
        (html("", 404), "not_found", "no_such_page"),
        (html("", 410), "not_found", "no_such_page"),
        (redirect("https://www.hugedomains.com/domain_profile.cfm?d=acme"), "not_found", "parked_domain"),
        (html("<title>acme.example.com is for sale!</title>"), "not_found", "parked_domain"),
        (html("", 429), "error", "rate_limited"),
        (html("", 502), "error", "upstream_unavailable:http_502"),
        (html("?", 200, {"Content-Encoding": "br"}), "error", "upstream_unavailable:unknown_compression"),
        (html("?", 404, {"Content-Encoding": "br"}), "not_found", "no_such_page"),
        (redirect("/"), "error", "upstream_unavailable:redirect_loop"),
        (html("<title>Sign in with Ethereum</title>"), "ok", None),
        (html("<title>Acme</title><input type=password>"), "ok", None),
        (html("<title>This hat is for sale</title>"), "ok", None),
    ],
)
def test_each_answer_has_its_status(upstream, response, status, cause):
    answer(upstream, response)
    assert outcome(upstream.look_up(HOME)) == (status, cause)


def test_a_page_that_robots_txt_forbids_is_not_asked_for(upstream):
    script(upstream, variant="robots")
    assert outcome(upstream.look_up(HOME)) == ("blocked", "robots")
    assert [request.path for request in upstream.requests] == ["/robots.txt"]


def test_an_unreachable_robots_txt_is_an_error(upstream):
    answer(upstream, html("", 503), "/robots.txt")
    assert upstream.look_up(HOME).status == "error"


@pytest.mark.parametrize(
    ("errno", "resolver_works", "expected"),
    [
        (socket.EAI_NONAME, True, ("not_found", "no_such_host")),
        (socket.EAI_NONAME, False, ("error", "upstream_unavailable:dns_failure")),
        (socket.EAI_AGAIN, True, ("error", "upstream_unavailable:dns_failure")),
    ],
)
def test_a_name_is_gone_only_by_the_word_of_a_working_resolver(
    upstream, monkeypatch, errno, resolver_works, expected
):
    def resolve(host, *_args, **_kwargs):
        if host == "example.com" and resolver_works:
            return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", 443))]
        raise socket.gaierror(errno, "no answer")

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr("aiohttp.connector.DefaultResolver", ThreadedResolver)
    assert outcome(upstream.look_up("https://acme.invalid/", Config())) == expected


@pytest.mark.parametrize("state", ["live", "gone", "private"])
def test_spellings_of_one_address_share_one_request(upstream, state):
    script(upstream, state=state)

    async def one_after_another(processor):
        return [await look_up(processor, url) for url in (HOME, "http://www.acme.example.com")]

    first, second = upstream.run(one_after_another)
    assert first == second
    assert [request.path for request in upstream.requests] == ["/robots.txt", "/"]


def test_rereading_sees_a_new_title(upstream):
    script(upstream)
    page = content(upstream.look_up(HOME))
    script(upstream, title="Rugged")
    assert upstream.reread(page).title == "Rugged"


def test_rereading_sees_that_the_domain_is_parked(upstream):
    script(upstream)
    page = content(upstream.look_up(HOME))
    script(upstream, state="suspended")
    assert outcome(upstream.reread(page)) == ("not_found", "parked_domain")


def test_unscripted_sites_are_mostly_pages_and_never_errors(upstream):
    results = upstream.look_up_all([f"https://coin{n}.test/" for n in range(150)])
    statuses = Counter(result.status for result in results)
    assert set(statuses) == {"ok", "not_found", "blocked"}
    assert statuses["ok"] > 100
