"""Each recorded reply, served to the real adapter."""

import orjson
import pytest

from socialgraph.demo.simulator.messages import Response, json
from socialgraph.feeds.adapters import geckoterminal
from socialgraph.intake.addresses import CHAINS, canonical_chain


@pytest.fixture
def body(shared):
    return lambda name: (shared / "recorded" / "feeds" / f"{name}.json").read_bytes()


@pytest.fixture
def play(run, upstream, body):
    def played(name, status=200, details=None):
        def answer(request, right):
            if request.path == "/robots.txt":
                return right
            is_detail = "/tokens/v1/" in request.path or request.path.endswith("/tether")
            return Response(status, body(details if details and is_detail else name))

        upstream.fault = answer
        return run(name.partition("_")[0])

    return played


@pytest.mark.parametrize(
    ("name", "tokens", "url"),
    [
        ("geckoterminal_recently_updated_solana", 25, "https://t.me/+fHhWp1yluBQ0Mzgx"),
        ("geckoterminal_recently_updated_multichain", 2, "https://x.com/xstocksfi"),
        ("jupiter_recent", 3, "https://otcdesks.cash/coin/G5pUPqCZBzYVpSCwSE1b1JvhTjdGAMepJUhmDMpPn2ES"),
        ("pumpfun_coins", 3, "https://x.com/nvidia"),
        ("tokenlist_solana", 21, "https://discord.gg/kekw"),
        ("tokenlist_uniswap_crosschain", 3, None),
        ("coingecko_list_platforms", 2, None),
    ],
)
def test_a_list_gives_its_tokens_and_links(db, play, name, tokens, url):
    result = play(name)
    assert (result["outcome"], result["counts"]["unreadable"]) == ("ok", 0)
    assert db.tokens.count_documents({}) == tokens
    urls = db.tokens.distinct("social_urls.url")
    assert url in urls if url else not urls


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        ("jupiter_error_429", 429, "rate_limited"),
        ("coingecko_error_429", 429, "rate_limited"),
        ("pumpfun_error_404", 404, "upstream_unavailable:http_404"),
        ("geckoterminal_error_400", 400, "upstream_unavailable:http_400"),
        ("coingecko_list_new", 200, "the_feed_gave_no_token"),
    ],
)
def test_a_reply_without_tokens_is_abnormal(play, name, status, cause):
    assert play(name, status)["cause"] == cause


def test_pairs_name_the_profiles(db, play):
    play("dexscreener_profiles_latest", details="dexscreener_tokens_solana")
    found = {(t["chain"], t["name"], len(t["social_urls"]), bool(t["launched_at"])) for t in db.tokens.find()}
    assert found == {
        ("solana", ".taylorswift", 2, True),
        ("solana", "FIFTH", 2, True),
        ("robinhood", "", 2, False),
    }


def test_one_coin_is_a_token_on_each_chain_for_one_detail_call(db, run, upstream, body):
    coin = orjson.loads(body("coingecko_coin_tether"))
    upstream.fault = lambda request, _right: json([coin] if request.path.endswith("/list") else coin)
    assert run("coingecko")["counts"]["calls"] == 2
    raws = [[url["raw"] for url in token["social_urls"]] for token in db.tokens.find()]
    assert raws == [["https://tether.to/", "https://www.facebook.com/tether.to", "Tether_to"]] * 7


@pytest.mark.parametrize(("name", "links"), [("token_info", 4), ("token_info_no_links", 0)])
def test_one_geckoterminal_token_reads_like_an_entry_of_the_list(body, name, links):
    entry = geckoterminal.Entry.model_validate(orjson.loads(body(f"geckoterminal_{name}"))["data"])
    assert len(geckoterminal.read(entry, "solana")[0].token.urls) == links


def test_both_geckos_agree_on_the_chains_we_know(body):
    networks = orjson.loads(body("geckoterminal_networks"))["data"]
    known = [each for each in networks if canonical_chain(each["id"]) in CHAINS]
    theirs = [canonical_chain(each["attributes"]["coingecko_asset_platform_id"]) for each in known]
    assert theirs and theirs == [canonical_chain(each["id"]) for each in known]
