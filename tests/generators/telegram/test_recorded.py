from datetime import UTC, datetime

import pytest

from tests.support.answers import needs_recordings, recorded, unnamed_recordings

pytestmark = needs_recordings

# Pages that were not recorded beside these come from the simulator.
PATHS = {
    "/durov": "page_channel_durov.html",
    "/s/durov": "feed_durov.html",
    "/python": "page_group_python.html",
    "/botfather": "page_bot_BotFather.html",
    "/nikolai": "page_user_nikolai.html",
    "/zzq9x7v2knot44": "page_missing.html",
    "/+ZJMeQIwfnpc0ZjNk": "page_invite_channel.html",
    "/s/created": "fragment_channel_created.html",
    "/s/empty": "fragment_no_posts.html",
    "/tchantest/89": "fragment_forward_from_user.html",
    "/iosgr/3996": "embed_forward_iosgr_3996.html",
}


@pytest.fixture
def look_up(upstream):
    pages = {path: recorded("telegram", name) for path, name in PATHS.items()}
    upstream.fault = lambda request, right: pages.get(request.path, right)
    return lambda path: upstream.look_up(f"https://t.me/{path}")


def only(result):
    (bundle,) = result.graph.bundles
    return bundle


def test_a_channel_has_the_card_s_count_and_the_preview_s_id(look_up):
    venue = only(look_up("durov")).venue
    assert (venue.platform_key, venue.subtype, venue.title) == ("-1001006503122", "channel", "Pavel Durov")
    assert (venue.metrics, venue.data["verified"]) == ({"subscribers": 11_286_994}, True)


def test_a_group_has_its_counts_lines_and_links(look_up):
    venue = only(look_up("python")).venue
    assert (venue.platform_key, venue.metrics) == ("@python", {"members": 97_957, "online": 4_138})
    assert "Read them! @Rules_for_Python\n\nA group" in venue.description
    assert "https://t.me/pythonres" in venue.outbound_urls


def test_a_bot_has_its_monthly_users(look_up):
    bot = only(look_up("BotFather")).creator
    assert (bot.handle, bot.data["bot"], bot.metrics) == ("BotFather", True, {"monthly_users": 8_122_955})


def test_a_user_without_a_bio_gets_no_filler(look_up):
    user = only(look_up("nikolai")).creator
    assert (user.platform_key, user.name, user.bio, user.data["bot"]) == ("@nikolai", "Nikolai", None, False)


def test_a_name_that_nobody_holds_is_not_found(look_up):
    assert look_up("zzq9x7v2knot44").status == "not_found"


def test_an_invite_has_its_count_and_no_handle(look_up):
    venue = only(look_up("+ZJMeQIwfnpc0ZjNk")).venue
    assert (venue.platform_key, venue.handle, venue.metrics["members"]) == ("+ZJMeQIwfnpc0ZjNk", None, 7_728)


def test_the_first_service_message_keys_and_dates_a_shell(look_up, chat):
    chat("created")
    venue = only(look_up("created")).venue
    assert (venue.platform_key, venue.subtype) == ("-1001591537674", "shell")
    assert venue.created_at == datetime(2023, 2, 24, 7, 26, 49, tzinfo=UTC)


def test_a_preview_without_messages_gives_no_key(look_up, chat):
    chat("empty")
    assert look_up("empty").cause == "channel_id_hidden"


def test_a_forward_from_a_person_has_no_parent(look_up, chat):
    chat("tchantest", 1_591_537_674)
    bundle = only(look_up("tchantest/89"))
    assert (bundle.content.data["forwarded_from"], bundle.original) == ("Some user", None)


def test_an_embed_gives_the_post_under_the_forwarding_channel(look_up, chat):
    chat("iosgr", 1_076_035_790)
    post = only(look_up("iosgr/3996")).content
    assert (post.platform_key, post.metrics) == ("-1001076035790/3996", {"views": 5_190, "reactions": 47})
    assert (post.data["signature"], post.outbound_urls) == ("Egor Tolstoy", ("https://www.figma.com/@apple",))


def test_no_recording_is_left_out():
    assert unnamed_recordings("telegram", __file__) == set()
