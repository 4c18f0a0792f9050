"""What a listed site can make us do, at each limit and just past it."""

import gzip
from dataclasses import replace
from itertools import pairwise

import pytest

from generators.contract.text import MAX_OUTBOUND_URLS, MAX_TEXT
from generators.processor import MAX_HOPS
from generators.transport.provider import Provider
from generators.website.generator import MAX_REDIRECTS
from socialgraph.demo.simulator.world import Person, Post

SITE = "https://acme.example.com/"


@pytest.fixture(autouse=True)
def site(upstream):
    return upstream.world.add(Post(platform="website", id="acme.example.com", title="Acme"))


def root(result):
    return result.graph.bundles[0]


@pytest.mark.parametrize(
    ("limit", "step"),
    [(MAX_REDIRECTS, SITE + "{}"), (MAX_HOPS - 1, "https://bit.ly/a{}")],
    ids=["redirects", "short links"],
)
@pytest.mark.parametrize(("more", "status"), [(0, "ok"), (1, "error")])
def test_redirects_are_followed_up_to_the_limit(upstream, limit, step, more, status):
    urls = [*map(step.format, range(limit + more)), SITE]
    upstream.world.short_links.update(pairwise(urls))
    assert upstream.look_up(urls[0]).status == status


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(("more", "title"), [(0, "Late"), (1, "Lat")])
def test_a_page_is_read_up_to_the_limit(upstream, packed, more, title):
    body = b"<title>Late".rjust(Provider.max_bytes + more) + b"</title>"
    headers = {"Content-Type": "text/html"} | ({"Content-Encoding": "gzip"} if packed else {})
    sent = {"body": gzip.compress(body) if packed else body, "headers": headers}
    upstream.fault = lambda request, right: replace(right, **sent) if request.path == "/" else right
    assert root(upstream.look_up(SITE)).content.title == title


def test_outbound_urls_past_the_limit_are_dropped(upstream, site):
    links = [f"https://x.com/acme{n}" for n in range(MAX_OUTBOUND_URLS + 1)]
    upstream.world.add(replace(site, link=" ".join(links)))
    assert list(root(upstream.look_up(SITE)).content.outbound_urls) == links[:-1]


def test_text_past_the_limit_is_cut(upstream):
    upstream.world.add(Person(platform="x", id=11, handle="acme", name="Acme", bio="b" * (MAX_TEXT + 1)))
    assert root(upstream.look_up("https://x.com/acme")).creator.bio == "b" * MAX_TEXT
