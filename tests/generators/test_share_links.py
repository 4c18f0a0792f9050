import pytest

from generators.normaliser import normalise
from socialgraph.demo.simulator.messages import html, redirect
from socialgraph.demo.simulator.providers import instagram, reddit, tiktok
from socialgraph.demo.simulator.world import Post
from tests.support.answers import answer, bundles, outcome

LINKS = [
    ("https://vm.tiktok.com/ZMabcDEF1/", "tiktok", tiktok),
    ("https://www.tiktok.com/t/ZMabcDEF1/", "tiktok", tiktok),
    ("https://www.instagram.com/share/reel/ZMabcDEF1", "instagram", instagram),
    ("https://www.reddit.com/r/acme/s/ZMabcDEF1", "reddit", reddit),
]


@pytest.mark.parametrize(("link", "platform", "simulated"), LINKS)
def test_a_link_gives_the_objects_of_where_it_leads(upstream, link, platform, simulated):
    url = simulated.url_of(upstream.world.add(Post(platform=platform, id=simulated.post_id(1), text="gm")))
    upstream.world.short_links[normalise(link)] = f"{url}?utm_source=share"
    assert bundles(upstream, link) == bundles(upstream, url)


@pytest.mark.parametrize("link", [row[0] for row in LINKS])
@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (redirect("/?_r=1"), ("not_found", "dead_link")),
        (html("Gone", 404), ("not_found", "dead_link")),
        (html("Please wait..."), ("error", "upstream_unavailable:no_redirect")),
        (html("Blocked", 403), ("error", "upstream_unavailable:http_403")),
        (redirect("/accounts/login/?next=x"), ("error", "upstream_unavailable:login_wall")),
        (
            redirect("https://consent.example.com/a"),
            ("error", "upstream_unavailable:redirect_to_another_host"),
        ),
    ],
)
def test_a_link_that_leads_nowhere_gives_no_object(upstream, link, response, expected):
    answer(upstream, {"ZMabcDEF1": response})
    assert outcome(upstream, link) == expected


@pytest.mark.parametrize(("link", "platform", "simulated"), LINKS[:3])
def test_a_link_is_followed_while_paid_calls_are_off(upstream, link, platform, simulated):
    upstream.world.short_links[normalise(link)] = simulated.url_of(
        Post(platform=platform, id=simulated.post_id(1))
    )
    assert upstream.look_up(link).status == "skipped_paid"
    assert [request.headers.get("x-api-key") for request in upstream.requests] == [None]
