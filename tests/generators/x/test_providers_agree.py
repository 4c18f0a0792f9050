from datetime import UTC, datetime

import pytest

from generators.contract.objects import Mention
from socialgraph.demo.simulator.providers.x import post_id, url_of
from socialgraph.demo.simulator.world import Person, Post


@pytest.fixture
def acme(upstream):
    return upstream.world.add(
        Person(
            platform="x",
            id=11,
            handle="Acme",
            name="Acme Coin",
            bio="R&D. Chat: https://t.me/acme_chat",
            link="https://acme.example.com/",
            created=datetime(2022, 3, 4, 5, 6, 7, tzinfo=UTC),
            followers=45_000,
        )
    )


def test_an_account_is_the_same_by_handle_by_id_and_as_an_author_from_both_providers(upstream, acme):
    post = upstream.world.add(Post(platform="x", id=post_id(1), author=11))
    first, *others = (
        upstream.look_up(url, config).graph.bundles[0].creator
        for url in (url_of(acme), "https://x.com/i/user/11", url_of(post))
        for config in (upstream.config(), upstream.full_config())
    )
    assert others == [first] * 5
    assert (first.platform_key, first.handle, first.bio) == ("11", "Acme", acme.bio)
    assert (first.created_at, first.metrics["followers"]) == (acme.created, 45_000)
    assert first.outbound_urls == ("https://acme.example.com/", "https://t.me/acme_chat")
    assert first.data == {"location": None, "verified": "individual"}


def test_text_comes_with_links_expanded_and_escapes_undone(upstream, acme, config):
    text = "Q&A <live> with @Acme &amp; co: https://acme.example.com/buy?a=1&copy=2 now @acme"
    post = upstream.world.add(Post(platform="x", id=post_id(1), author=11, text=text))
    content = upstream.look_up(url_of(post), config).graph.bundles[0].content
    assert content.text == text
    assert content.outbound_urls == ("https://acme.example.com/buy?a=1&copy=2",)
    assert content.mentions == (Mention("11", "Acme"),)


def test_both_providers_give_the_same_graph_for_any_url(upstream):
    urls = [f"https://x.com/i/status/{post_id(n)}" for n in range(150)]
    urls += [f"https://x.com/name{n}" for n in range(50)]
    free, paid = (
        [getattr(result, "graph", None) for result in upstream.look_up_all(urls, config)]
        for config in (upstream.config(), upstream.full_config())
    )
    assert free == paid
    assert {len(graph.bundles) for graph in free if graph} >= {1, 2, 3}
