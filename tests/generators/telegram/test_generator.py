from collections import Counter
from datetime import UTC, datetime

import pytest

from socialgraph.demo.simulator.messages import html
from socialgraph.demo.simulator.providers.telegram import markup, post_id, url_of
from socialgraph.demo.simulator.world import Person

WHEN = datetime(2024, 3, 1, tzinfo=UTC)


def root(upstream, path):
    return upstream.look_up(f"https://t.me/{path}").graph.bundles[0]


def outcome(upstream, path):
    result = upstream.look_up(f"https://t.me/{path}")
    return result.status, result.cause


def test_a_channel_is_keyed_by_id_and_dated_in_two_calls(upstream, chat):
    chat(description="gm\nhttps://acme.example.com", members=12_345, created=WHEN)
    venue = root(upstream, "ACME").venue
    assert (venue.platform_key, venue.subtype, venue.handle) == ("-1000000000011", "channel", "Acme")
    assert (venue.created_at, venue.metrics) == (WHEN, {"subscribers": 12_345})
    assert venue.description == "gm\nhttps://acme.example.com"
    assert venue.outbound_urls == ("https://acme.example.com/",)
    assert len(upstream.requests) == 2


def test_a_channel_with_only_service_messages_is_a_shell_under_the_same_key(upstream, chat):
    chat(variant="shell")
    venue = root(upstream, "acme").venue
    assert (venue.platform_key, venue.subtype, len(upstream.requests)) == ("-1000000000011", "shell", 2)


def test_a_channel_whose_first_posts_were_deleted_is_read_from_its_newest(upstream, chat):
    nothing = html(markup.preview(chat(variant="empty")))
    chat()
    upstream.fault = lambda request, right: nothing if "before" in request.query else right
    assert root(upstream, "acme").venue.subtype == "channel"


@pytest.mark.parametrize(("count", "size"), [("1 subscriber", 1), ("no subscribers", 0)])
def test_small_counts_are_read(upstream, chat, count, size):
    card = html(markup.card(chat(members=7)).replace("7 subscribers", count))
    upstream.fault = lambda request, right: card if request.path == "/acme" else right
    assert root(upstream, "acme").venue.metrics == {"subscribers": size}


@pytest.mark.parametrize(("members", "likes"), [(2**63, 1), (1, 2**63)])
def test_a_count_too_large_to_store_is_a_changed_shape(upstream, chat, post, members, likes):
    chat(members=members)
    post(likes=likes)
    assert outcome(upstream, "acme/5") == ("error", "upstream_unavailable:changed_shape")


def test_a_group_is_keyed_by_its_name(upstream, chat):
    chat(variant="group", members=1_000)
    venue = root(upstream, "Acme").venue
    assert (venue.platform_key, venue.metrics) == ("@acme", {"members": 1_000, "online": 40})


@pytest.mark.parametrize(("handle", "variant"), [("Abbot", None), ("Helper", "bot")])
def test_the_card_and_not_the_name_tells_a_bot_from_a_user(upstream, handle, variant):
    upstream.world.add(Person(platform="telegram", id=1, handle=handle, name="A", variant=variant))
    account = root(upstream, handle).creator
    assert (account.platform_key, account.data["bot"]) == (f"@{handle.lower()}", variant == "bot")


def test_both_spellings_of_an_invite_give_one_venue_that_keeps_its_case(upstream, chat):
    chat("+AbCdEfGhIj", variant="group")
    venue = root(upstream, "+AbCdEfGhIj").venue
    assert (venue.platform_key, venue.handle, venue.data["leads_to"]) == ("+AbCdEfGhIj", None, "group")
    assert root(upstream, "joinchat/AbCdEfGhIj").venue == venue


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("nobody_here_1", "not_found", "no_such_name"),
        ("nobody_here_1/5", "not_found", "no_such_name"),
        ("+AbCdEfGhIj", "not_found", "invite_expired"),
        ("acme/5", "not_found", "no_such_post"),
        ("acme/6", "blocked", "post_not_shown"),
    ],
)
def test_what_is_not_there_says_why(upstream, chat, post, path, status, cause):
    chat()
    chat("nobody_here_1", 12, state="gone")
    chat("+AbCdEfGhIj", 13, state="gone")
    post("acme/5", state="gone")
    post("acme/6", state="private")
    assert outcome(upstream, path) == (status, cause)


@pytest.mark.parametrize("spoiled", ["/acme/5", "/acme", "/s/acme"])
def test_a_page_that_is_not_recognised_is_an_error(upstream, chat, post, spoiled):
    chat()
    post()
    upstream.fault = lambda request, right: html("<p>New look</p>") if request.path == spoiled else right
    assert outcome(upstream, "acme/5") == ("error", "upstream_unavailable:changed_shape")


def test_a_post_comes_with_the_same_channel_as_its_name_gives(upstream, chat, post):
    chat()
    post(text="Launch day", link="https://acme.example.com/", published=WHEN, likes=3)
    bundle = root(upstream, "acme/5")
    content = bundle.content
    assert (content.platform_key, content.text, content.published_at) == (
        "-1000000000011/5",
        "Launch day",
        WHEN,
    )
    assert content.metrics == {"views": 4_500, "reactions": 3}
    assert content.outbound_urls == ("https://acme.example.com/",)
    assert bundle.venue == root(upstream, "acme").venue


def test_a_post_in_a_group_comes_with_its_author(upstream, chat, post):
    chat(variant="group")
    upstream.world.add(Person(platform="telegram", id=1, handle="Dev", name="Dev"))
    post(author=1)
    bundle = root(upstream, "acme/5")
    assert (bundle.content.platform_key, bundle.creator) == ("@acme/5", root(upstream, "dev").creator)


def test_the_message_replied_to_is_no_part_of_the_post(upstream, chat, post):
    quote = (
        '<a class="tgme_widget_message_reply">'
        '<div class="tgme_widget_message_text js-message_text">Q</div></a>'
    )
    page = markup.embed(chat(), "5", post(text="Answer"), None, None).replace('bubble">', f'bubble">{quote}')
    upstream.fault = lambda request, right: html(page) if request.path == "/acme/5" else right
    assert root(upstream, "acme/5").content.text == "Answer"


def test_forwards_are_a_chain(upstream, chat, post):
    chat()
    chat("news", 12)
    post(post_id(2), place=11)
    post(post_id(1), place=12, quotes=post_id(2))
    listed = post(post_id(0), place=11, quotes=post_id(1))
    bundles = upstream.look_up(url_of(listed)).graph.bundles
    assert [(each.venue.handle, each.parent_ref) for each in bundles] == [
        ("Acme", "1"),
        ("news", "2"),
        ("Acme", None),
    ]


@pytest.mark.parametrize("state", ["gone", "private"])
def test_a_forward_of_a_post_that_is_gone_says_so(upstream, chat, post, state):
    chat()
    post("acme/4", state=state)
    post(quotes="acme/4")
    (bundle,) = upstream.look_up("https://t.me/acme/5").graph.bundles
    assert bundle.original == "unavailable"


def test_a_channel_is_read_once_for_all_its_posts(upstream, chat, post):
    urls = [url_of(chat()), *(url_of(post(f"acme/{n}")) for n in range(2, 7))]
    assert {result.status for result in upstream.look_up_all(urls)} == {"ok"}
    assert len(upstream.requests) == 2 + 5


def test_unscripted_urls_are_mostly_found_and_never_errors(upstream):
    paths = [path for n in range(40) for path in (f"coin{n}", f"coin{n}/{n + 2}", f"+AbCdEfGh{n}")]
    statuses = Counter(each.status for each in upstream.look_up_all([f"https://t.me/{p}" for p in paths]))
    assert "error" not in statuses
    assert statuses["ok"] > 80
