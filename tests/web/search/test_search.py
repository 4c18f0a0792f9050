import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from socialgraph.browse import lister_search
from socialgraph.models.objects import Account, Content
from socialgraph.models.review import Group
from socialgraph.mongo import rows
from socialgraph.web.search import downloads
from tests.support.graphs import account, add_token, content, day, resolve, venue
from tests.support.queries import no_collection_scan


@pytest.fixture
def search(client_as, operator):
    client = client_as(operator)

    def ask(text, path="/search/"):
        with no_collection_scan():
            return client.get(path, {"q": text})

    return ask


def listed_account(key, handle):
    add_token("Token", [f"https://x.com/{handle}"])
    resolve(f"https://x.com/{handle}", chain(Bundle(creator=account(key, handle))))
    return rows(Account).find_one({"platform_key": key})["_id"]


@pytest.mark.parametrize("text", ["0x" + "AB" * 20, " acme DOG ", "$acme"])
def test_one_exact_token_opens_at_once(search, text):
    token_id = add_token("Acme Dog", address="0x" + "ab" * 20)
    assert search(text).url == f"/tokens/{token_id}/"


def test_an_exact_name_does_not_open_while_a_namesake_may_be_out_of_sight(search):
    for name in ("Doggo", *["Baby Doggo"] * 20, "Doggo"):
        add_token(name)
    assert "All matching tokens" in search("doggo").text


def test_namesakes_are_listed(search):
    ids = [add_token("Pepe"), add_token("Pepe")]
    assert all(f"/tokens/{token_id}/" in search("pepe").text for token_id in ids)


@pytest.mark.parametrize("text", ["twitter.com/DogDev?s=21", "@dogdev", "DOGDEV", "x.com/i/user/7"])
def test_any_spelling_of_a_url_or_handle_opens_the_account(search, text):
    account_id = listed_account("7", "dogdev")
    assert search(text).url == f"/accounts/{account_id}/"


def test_a_post_is_found_though_it_was_only_quoted(search):
    add_token(urls=["https://x.com/a/status/100"])
    resolve(
        "https://x.com/a/status/100", chain(Bundle(content=content("100")), Bundle(content=content("99")))
    )
    quoted = rows(Content).find_one({"platform_key": "99"})
    assert search("https://twitter.com/b/status/99").url == f"/contents/{quoted['_id']}/"


def test_a_former_handle_finds_the_account_and_says_so(search):
    account_id = listed_account("7", "dogdev")
    listed_account("7", "catdev")
    assert search("@dogdev").url == f"/accounts/{account_id}/"
    assert "formerly <bdi>@dogdev" in search("dogd", "/search/suggestions/").text


def test_a_url_that_gave_nothing_finds_the_tokens_that_list_it(search):
    ids = [add_token(urls=["x.com/gone"]), add_token(urls=["https://twitter.com/Gone"])]
    resolve("x.com/gone", NoGraph("not_found", "no_such_user"))
    assert all(f"/tokens/{token_id}/" in search("x.com/GONE").text for token_id in ids)


def test_accounts_approved_as_one_appear_once_and_say_so(search):
    members = [listed_account("1", "dogdev"), listed_account("2", "dogdev2")]
    rows(Group).insert_one({"object": "account", "platform": "x", "members": members, "token_count": 2})
    text = search("dogdev").text
    assert text.count('href="/accounts/') == 1
    assert "2 accounts approved as one" in text


def test_the_raw_view_shows_each_approved_account(client_as, operator):
    members = [listed_account("1", "dogdev"), listed_account("2", "dogdev2")]
    rows(Group).insert_one({"object": "account", "platform": "x", "members": members, "token_count": 2})
    client = client_as(operator)
    assert 'href="?q=dogdev&raw=1"' in client.get("/search/?q=dogdev").text
    assert client.get("/search/?q=dogdev&raw=1").text.count('href="/accounts/') == 2


@pytest.mark.parametrize("text", [".*", '{"$ne": 1}', "@", "$", "\x00", "<img src=x>", "a" * 5000])
def test_odd_text_finds_nothing(search, text):
    listed_account("7", "dogdev")
    for path in ("/search/", "/search/suggestions/"):
        page = search(text, path).text
        assert "Nothing found" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize("path", ["/search/", "/search/suggestions/"])
@pytest.mark.parametrize("text", ["@DogDev", "dogdev"])
def test_a_handle_finds_where_it_was_listed_and_gave_nothing(search, text, path):
    account_id = listed_account("7", "dogdev")
    for _ in range(2):
        add_token(urls=["https://t.me/dogdev"])
    resolve("https://t.me/dogdev", NoGraph("not_found", "no_such_name"))
    page = search(text, path).text
    assert f"/accounts/{account_id}/" in page and "Not found · listed by 2 tokens" in page
    assert page.count("/same-target/") == 1


@pytest.mark.parametrize(
    ("listed", "text"), [("https://twitter.com/i/grok/1", "x.com/i/grok/1"), ("https://dog", "https://dog")]
)
def test_a_text_without_a_target_finds_the_tokens_that_list_it(search, listed, text):
    add_token(urls=["https://x.com/home", "https://cat"])
    token_id = add_token(urls=[listed])
    assert search(text).url == f"/tokens/{token_id}/"


def test_a_search_that_stopped_short_says_so_and_goes_on(client_as, operator, monkeypatch):
    monkeypatch.setattr(lister_search, "WINDOW", 2)
    ids = [add_token(urls=[f"x.com/i/grok/{number}"], launched_at=day(number)) for number in range(3)]
    client, asked = client_as(operator), {"q": "x.com/i/grok/2"}
    first = client.get("/search/", asked)
    assert "Nothing found so far" in first.text
    rest = client.get("/search/", asked | {"after": first.context["hits"].listers.cursor})
    assert f"/tokens/{ids[2]}/" in rest.text
    assert client.get("/search/", {"q": "x.com/i/grok/0"}).status_code == 200


@pytest.mark.parametrize(
    "url", ["https://basescan.org/token/{}#code", "app.uniswap.org/swap?outputCurrency={}"]
)
def test_the_url_of_a_tokens_page_elsewhere_opens_the_token(search, url):
    token_id = add_token(address="0x" + "ab" * 20)
    assert search(url.format("0x" + "AB" * 20)).url == f"/tokens/{token_id}/"


def test_a_token_that_lists_anothers_page_is_shown_beside_it(search):
    url = "https://basescan.org/token/0x" + "ab" * 20
    ids = [add_token(address="0x" + "ab" * 20), add_token(urls=[url])]
    assert all(f"/tokens/{token_id}/" in search(url).text for token_id in ids)


def test_each_part_of_the_results_downloads_whole(client_as, operator, monkeypatch):
    monkeypatch.setattr(downloads, "DOWNLOAD_PAGE", 2)
    for number in range(5):
        listed_account(str(number), f"dogdev{number}")
        add_token("Dogdev", ["@dogdev"])
    client = client_as(operator)
    for text, column in (("dogdev", "id"), ("@dogdev", "token_id")):
        page = LexborHTMLParser(client.get("/search/", {"q": text}).text)
        links = [link.attributes["href"] for link in page.css("a[href*='download=jsonl']")]
        files = [list(map(json.loads, client.get(link).getvalue().splitlines())) for link in links]
        assert len(files) >= 2 and {len(file) for file in files} == {5}
        assert len({row[column] for row in files[-1]}) == 5


def test_a_platforms_id_opens_the_object(search):
    account_id = listed_account("44196397", "dogdev")
    assert search("44196397").url == f"/accounts/{account_id}/"


def test_a_subreddit_is_found_as_people_write_it(search):
    token_id = add_token(urls=["https://www.reddit.com/r/DogCoin/"])
    assert search("r/dogcoin").url == f"/tokens/{token_id}/"


@pytest.mark.parametrize(
    ("stored", "its_own", "anothers"),
    [
        (account("t2_1", "dogcoin", "reddit"), "u/dogcoin", "r/dogcoin"),
        (venue("t5_1", platform="reddit", handle="dogcoin"), "r/dogcoin", "u/dogcoin"),
        (account("20"), "x.com/i/user/20", "x.com/jack/status/20"),
        (venue("20"), "x.com/i/communities/20", "x.com/i/user/20"),
        (content("20"), "x.com/jack/status/20", "x.com/i/communities/20"),
        (content("20"), "x.com/jack/status/20", "x.com/search?q=20"),
        (content("20"), "x.com/jack/status/20", "t.co/20"),
        (content("700001", platform="tiktok"), "tiktok.com/embed/700001", "tiktok.com/music/a-700001"),
        (account("20", "acme", "github"), "github.com/acme", "gist.github.com/20"),
    ],
)
def test_a_url_opens_only_what_it_can_name(search, stored, its_own, anothers):
    part = {"Account": "creator", "Venue": "venue", "Content": "content"}[type(stored).__name__]
    add_token(urls=["https://t.co/elsewhere"])
    resolve("https://t.co/elsewhere", chain(Bundle(**{part: stored})))
    assert search(its_own).url.startswith(f"/{type(stored).__name__.lower()}s/")
    assert "Nothing found" in search(anothers).text


UNREAD = [None, NoGraph("error", "upstream_unavailable:timeout"), NoGraph("skipped_paid", "paid_off")]


@pytest.mark.parametrize("result", UNREAD)
def test_a_listing_that_is_not_read_yet_does_not_hide_the_stored_account(search, result):
    account_id = listed_account("7", "acme")
    add_token("Newer", ["https://x.com/acme"])
    if result:
        resolve("https://x.com/acme", result)
    assert search("@acme").url == f"/accounts/{account_id}/"


@pytest.mark.parametrize("result", [*UNREAD, NoGraph("not_found", "no_such_name")])
def test_a_handle_is_said_to_give_nothing_only_once_it_was_read(search, result):
    listed_account("7", "acme")
    add_token(urls=["https://t.me/acme"])
    if result:
        resolve("https://t.me/acme", result)
    page = search("@acme").text
    assert ("Listed, but not read yet" in page) == (result in UNREAD)
    assert ("Listed, but gave no account or venue" in page) == (result not in UNREAD)
