import pytest

from generators.contract.objects import Mention
from socialgraph.demo.simulator.world import Person
from tests.support.answers import answer, bundles, needs_recordings, outcome, recorded, unnamed_recordings

pytestmark = needs_recordings
HOME = "https://www.instagram.com"


def content_of(upstream, name, shortcode):
    """The owners' profiles were not recorded."""
    gone = recorded("instagram", "sc_profile_unavailable_404.json", 404)
    answer(upstream, {"/post": recorded("instagram", name), "profile": gone})
    return bundles(upstream, f"{HOME}/p/{shortcode}/")[0].content


def account_of(upstream, name):
    answer(upstream, {"/profile": recorded("instagram", name)})
    return bundles(upstream, f"{HOME}/someone/")[0].creator


def test_a_reel_comes_with_its_authors_whole_profile(upstream):
    account = account_of(upstream, "sc_profile_adrianhorning.json")
    answer(
        upstream,
        {
            "/post": recorded("instagram", "sc_reel_DF5s0duxDts.json"),
            "handle=adrianhorning": recorded("instagram", "sc_profile_adrianhorning.json"),
        },
    )
    (bundle,) = bundles(upstream, f"{HOME}/reel/DF5s0duxDts/")
    assert bundle.creator == account
    assert account.metrics == {"followers": 25_116, "following": 101, "posts": 71}
    assert (bundle.content.platform_key, bundle.content.subtype) == ("3565077699422862188", "reel")
    assert bundle.content.metrics == {"likes": 153, "comments": 17, "views": 4651}


def test_tagged_users_are_mentions(upstream):
    content = content_of(upstream, "sc_carousel_thin_owner.json", "F_PxPdf-7cx")
    assert (content.subtype, content.mentions[0]) == ("carousel", Mention("23618721250", "commenter_016"))


def test_hidden_likes_are_null(upstream):
    content = content_of(upstream, "sc_post_counts_hidden.json", "G25FoCxFQnr")
    assert content.metrics == {"likes": None, "comments": 1, "views": None}


def test_a_reels_views_are_its_plays(upstream):
    assert content_of(upstream, "sc_reel_zero_view_count.json", "ImJKXRf2Yql").metrics["views"] == 116_333


def test_bio_links_are_kept_without_their_redirect_wrapper(upstream):
    urls = account_of(upstream, "sc_profile_business.json").outbound_urls
    assert "nasa.gov" in urls[0]
    assert not any("l.instagram.com" in url for url in urls)


def test_a_private_profile_with_data_is_stored_as_private(upstream):
    account = account_of(upstream, "sc_profile_private_with_data_200.json")
    assert (account.platform_key, account.private, account.metrics["posts"]) == ("12345", True, None)


@pytest.mark.parametrize(
    ("name", "status", "expected"),
    [
        ("sc_profile_unavailable_404.json", 404, ("not_found", "account_unavailable")),
        ("sc_profile_age_gate_403.json", 403, ("blocked", "age_restricted")),
    ],
)
def test_a_refusal_gives_its_status(upstream, name, status, expected):
    answer(upstream, {"/profile": recorded("instagram", name, status)})
    assert outcome(upstream, f"{HOME}/example_profile/") == expected


def test_the_profile_by_id_names_the_handle_to_read(upstream):
    person = upstream.world.add(Person(platform="instagram", id=314216, handle="before"))
    account = bundles(upstream, f"{HOME}/before/")[0].creator
    person.handle = "zuck"
    upstream.world.add(person)
    answer(upstream, {"/basic-profile": recorded("instagram", "sc_basic_profile_314216.json")})
    assert upstream.reread(account, upstream.full_config()).handle == "zuck"


def test_every_recording_is_covered():
    assert unnamed_recordings("instagram", __file__) == set()
