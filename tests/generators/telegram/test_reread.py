import pytest

from socialgraph.demo.simulator.world import Person


def first(upstream, path="acme"):
    return next(upstream.look_up(f"https://t.me/{path}").graph.bundles[0].objects())


@pytest.mark.parametrize("variant", [None, "group"])
@pytest.mark.parametrize("path", ["acme", "acme/5", "+AbCdEfGhIj", "dev"])
def test_what_has_not_changed_is_read_as_it_was(upstream, chat, post, path, variant):
    chat(variant=variant)
    chat("+AbCdEfGhIj", 12, variant=variant)
    upstream.world.add(Person(platform="telegram", id=1, handle="dev", name="Dev"))
    post()
    known = first(upstream, path)
    assert upstream.reread(known) == known


def test_a_post_takes_one_call(upstream, chat, post):
    chat()
    post()
    known = first(upstream, "acme/5")
    post(text="Edited")
    upstream.requests.clear()
    assert (upstream.reread(known).text, len(upstream.requests)) == ("Edited", 1)


def test_a_deleted_post_is_not_found(upstream, chat, post):
    chat()
    post()
    known = first(upstream, "acme/5")
    post(state="gone")
    assert upstream.reread(known).cause == "no_such_post"


def test_a_channel_whose_name_is_vacant_is_deleted_or_renamed(upstream, chat):
    chat()
    known = first(upstream)
    chat(state="gone")
    result = upstream.reread(known, upstream.full_config())
    assert (result.status, result.cause) == ("not_found", "deleted_or_renamed")


@pytest.mark.parametrize("path", ["acme", "acme/5"])
@pytest.mark.parametrize("state", ["live", "gone"])
def test_a_channel_that_took_the_name_never_answers_for_the_old_one(upstream, chat, post, path, state):
    chat()
    post()
    known = first(upstream, path)
    chat("acme2")
    chat("acme", 22)
    post(state=state)
    assert upstream.reread(known).cause == "upstream_unavailable:handle_taken"


@pytest.mark.parametrize("path", ["acme", "acme/5"])
def test_a_token_follows_a_renamed_channel(upstream, chat, post, path):
    chat()
    post()
    known = first(upstream, path)
    chat("acme2")
    chat("acme", 22)
    post("acme2/5")
    now = upstream.reread(known, upstream.full_config())
    assert (now.platform_key, now.url) == (known.platform_key, known.url.replace("acme", "acme2"))


def test_a_channel_that_has_come_to_hide_its_id_is_unreadable_rather_than_gone(upstream, chat):
    chat()
    known = first(upstream)
    chat(state="private")
    assert upstream.reread(known).cause == "upstream_unavailable:channel_id_hidden"


def test_a_group_whose_name_went_to_a_channel_is_not_that_channel(upstream, chat):
    chat(variant="group")
    known = first(upstream)
    chat("acme", 22)
    assert upstream.reread(known).cause == "upstream_unavailable:handle_taken"
