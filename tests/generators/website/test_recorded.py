from datetime import UTC, datetime

import pytest

from socialgraph.demo.simulator.messages import html
from socialgraph.demo.simulator.world import Post
from tests.support.answers import needs_recordings, recorded, unnamed_recordings

pytestmark = needs_recordings

TITLES = {
    "og_songkick.html": "Tove Styrke at Hoxton Square Bar & Kitchen (12 Jun 2017)",
    "og_article_theonion.html": "Apple Claims New iPhone Only Visible To Most Loyal Of Customers",
    "title_only_pagerankalert.html": "PageRankAlert.com :: Track your PageRank changes & receive alerts",
    "charset_meta_alazan.html": (
        "Diseño páginas web al mejor precio - Desarrollo Multimedia - Alazán Internet"
    ),
    "og_example_article.html": "5 Held in Plot to Bug Office",
}
STAND_INS = [
    ("parked_lander.html", 200, "not_found", "parked_domain"),
    ("challenge_cloudflare.html", 403, "blocked", "bot_check"),
    ("challenge_cloudflare.html", 200, "blocked", "bot_check"),
]
ROBOTS = [
    ("robots_facebook.txt", "/acme", "blocked"),
    ("robots_nytimes.txt", "/paper.pdf", "blocked"),
    ("robots_nytimes.txt", "/ads/private", "blocked"),
    ("robots_nytimes.txt", "/ads/public/a", "ok"),
    ("robots_nytimes.txt", "/story?utm_source=x", "ok"),
]
SHORTENER = "redirect_meta_tco.html"


def serve(upstream, name, path="/", status=200):
    recording = recorded("website", name, status)
    upstream.fault = lambda request, right: recording if request.path == path else right


def page(upstream, name):
    serve(upstream, name)
    return upstream.look_up("https://acme.example.com/").graph.bundles[0].content


@pytest.mark.parametrize(("name", "title"), TITLES.items())
def test_a_recorded_page_gives_its_title(upstream, name, title):
    assert page(upstream, name).title == title


def test_a_charset_named_only_in_a_meta_tag_is_obeyed(upstream):
    assert "Alazán" in page(upstream, "charset_meta_alazan.html").text


def test_an_article_gives_its_time_in_utc(upstream):
    published = page(upstream, "og_example_article.html").published_at
    assert published == datetime(1972, 6, 18, 1, 23, 45, tzinfo=UTC)


@pytest.mark.parametrize(("name", "http_status", "status", "cause"), STAND_INS)
def test_a_recorded_stand_in_gives_no_page(upstream, name, http_status, status, cause):
    serve(upstream, name, status=http_status)
    result = upstream.look_up("https://acme.example.com/")
    assert (result.status, result.cause) == (status, cause)


@pytest.mark.parametrize(("name", "path", "status"), ROBOTS)
def test_recorded_robots_rules_are_obeyed(upstream, name, path, status):
    upstream.hosts["*"] = lambda _request, _world: html("<title>Acme</title>")
    serve(upstream, name, "/robots.txt")
    assert upstream.look_up(f"https://acme.example.com{path}").status == status


def test_a_shortener_s_refresh_inside_noscript_is_a_hop(upstream):
    serve(upstream, SHORTENER, "/first")
    upstream.world.short_links["http://bit.ly/XFwn3X"] = "https://acme.example.com/"
    upstream.world.add(Post(platform="website", id="acme.example.com"))
    result = upstream.look_up("https://tinyurl.com/first")
    assert result.graph.bundles[0].content.platform_key == "acme.example.com"


def test_no_recording_is_left_out():
    assert unnamed_recordings("website", __file__) == set()
