import pytest

from socialgraph.demo.simulator.providers.x import url_of
from tests.support.simulator import look_up


def account_at(upstream, url, config):
    return upstream.look_up(url, config).graph.bundles[0].creator


def test_suspended_protected_and_missing_are_three_outcomes(upstream, person, config):
    states = ["suspended", "private", "gone"]
    urls = [url_of(person(n, state, state=state)) for n, state in enumerate(states, 1)]
    suspended, protected, missing = upstream.look_up_all(urls, config)
    assert (suspended.status, suspended.cause) == ("suspended", "account_suspended")
    assert protected.graph.bundles[0].creator.private
    assert (missing.status, missing.cause) == ("not_found", "no_such_account")


def test_a_handle_that_changes_hands_gives_another_account(upstream, person, config):
    before = account_at(upstream, url_of(person(11, "acme")), config)
    person(11, "acme2")
    after = account_at(upstream, url_of(person(22, "acme")), config)
    assert (before.platform_key, after.platform_key) == ("11", "22")
    reread = upstream.reread(before, config)
    assert (reread.platform_key, reread.handle) == ("11", "acme2")


@pytest.mark.parametrize(("state", "status"), [("suspended", "suspended"), ("gone", "not_found")])
def test_rereading_notices_that_an_account_has_gone(upstream, person, config, state, status):
    stored = account_at(upstream, url_of(person()), config)
    person(state=state)
    assert upstream.reread(stored, config).status == status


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
