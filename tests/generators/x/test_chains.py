import pytest

from socialgraph.demo.simulator.providers.x import post_id, url_of


def keys(result):
    return [bundle.content.platform_key for bundle in result.graph.bundles]


@pytest.mark.parametrize("state", ["gone", "private", "suspended"])
@pytest.mark.parametrize("depth", [1, 2])
def test_a_lost_original_is_recorded_as_unavailable(upstream, post, config, state, depth):
    posts = [post(n, quotes=n + 1) for n in range(1, depth + 1)]
    post(depth + 1, state=state)
    result = upstream.look_up(url_of(posts[0]), config)
    assert keys(result) == [each.id for each in posts]
    assert result.graph.bundles[-1].original == "unavailable"


def test_a_repost_is_its_own_bundle_from_both_providers(upstream, post, person):
    person(22, "Fan", bio="Reposts only")
    post(3)
    post(2, quotes=3, text="The original")
    url = url_of(post(1, author=22, quotes=2, variant="repost"))
    result = upstream.look_up(url)
    assert result == upstream.look_up(url, upstream.full_config())
    assert keys(result) == [post_id(1), post_id(2), post_id(3)]
    repost, original, _ = result.graph.bundles
    assert (repost.content.subtype, repost.content.text, repost.creator.bio) == (
        "repost",
        None,
        "Reposts only",
    )
    assert (original.content.text, original.creator.handle) == ("The original", "Acme")


def test_a_quoted_post_equals_the_same_post_listed_directly(upstream, post, config):
    original = post(2, text="Hello @Acme", link="https://acme.example.com/", likes=90)
    nested = upstream.look_up(url_of(post(1, quotes=2)), config).graph.bundles[1]
    direct = upstream.look_up(url_of(original), config).graph.bundles[0]
    assert list(nested.objects()) == list(direct.objects())


def test_rereading_a_post_asks_for_neither_author_nor_original(upstream, post, config):
    post(2)
    stored = upstream.look_up(url_of(post(1, quotes=2, likes=1)), config).graph.bundles[0].content
    post(1, quotes=2, likes=500)
    upstream.requests.clear()
    assert upstream.reread(stored, config).metrics["likes"] == 500
    assert len(upstream.requests) == 1


def test_rereading_notices_a_deleted_post(upstream, post, config):
    stored = upstream.look_up(url_of(post(1)), config).graph.bundles[0].content
    post(1, state="gone")
    assert upstream.reread(stored, config).status == "not_found"


@pytest.mark.parametrize(
    ("state", "status"), [("private", "blocked"), ("suspended", "suspended"), ("gone", "not_found")]
)
def test_a_missing_post_has_one_status_whichever_provider_is_asked(upstream, config, post, state, status):
    assert upstream.look_up(url_of(post(1, state=state)), config).status == status
