import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.providers.x import url_of
from tests.support.simulator import look_up


def account_at(upstream, url, config):
    return upstream.look_up(url, config).graph.bundles[0].creator


@pytest.mark.parametrize(
    ("state", "result"),
    [
        ("suspended", NoGraph("suspended", "account_suspended")),
        ("gone", NoGraph("not_found", "no_such_account")),
    ],
)
def test_looking_up_and_rereading_agree_on_what_became_of_an_account(upstream, person, config, state, result):
    stored = account_at(upstream, url_of(person()), config)
    assert upstream.look_up(url_of(person(state=state)), config) == upstream.reread(stored, config) == result


def test_a_protected_account_is_stored_as_private(upstream, person, config):
    assert account_at(upstream, url_of(person(state="private")), config).private


def test_a_handle_that_changes_hands_gives_another_account(upstream, person, config):
    before = account_at(upstream, url_of(person(11, "acme")), config)
    person(11, "acme2")
    after = account_at(upstream, url_of(person(22, "acme")), config)
    assert (before.platform_key, after.platform_key) == ("11", "22")
    reread = upstream.reread(before, config)
    assert (reread.platform_key, reread.handle) == ("11", "acme2")


def test_rereading_a_deleted_account_never_gives_whoever_took_its_handle(upstream, person, config):
    stored = account_at(upstream, url_of(person()), config)
    person(state="gone")
    person(22)
    assert upstream.reread(stored, config).status == "not_found"


def test_an_author_is_not_fetched_again_for_their_own_profile(upstream, post, config):
    async def work(processor):
        await look_up(processor, url_of(post(1)))
        upstream.requests.clear()
        return [await look_up(processor, url) for url in ("https://x.com/ACME", "https://x.com/i/user/11")]

    assert [result.status for result in upstream.run(work, config)] == ["ok", "ok"]
    assert upstream.requests == []
