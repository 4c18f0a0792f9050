import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from generators.contract.objects import Mention
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.models.objects import MODEL_OF, Account
from socialgraph.mongo import rows
from tests.support.graphs import account, add_token, content, day, resolve, venue

PROFILE = "https://x.com/acme"
POST = "https://x.com/acme/status/100"


@pytest.fixture
def read(client_as, operator):
    client = client_as(operator)
    return lambda kind, key: " ".join(client.get(path_of(kind, key)).text.split())


def path_of(kind, key):
    return f"/{kind}s/{rows(MODEL_OF[kind]).find_one({'platform_key': key})['_id']}/"


def store(url, **objects):
    token_id = add_token(urls=[url])
    resolve(url, chain(Bundle(**objects)))
    return token_id


def test_an_account_shows_its_fields_and_numbers(read):
    fields = {"bio": "<b>gm</b>", "private": True, "outbound_urls": ["https://acme.example/"]}
    store(PROFILE, creator=account("1", "acme", metrics={"followers": 12345, "posts": 0}, **fields))
    html = read("account", "1")
    for words in ("&lt;b&gt;gm", "Private", "12,345", "<dd>0</dd>", 'href="https://acme.example'):
        assert words in html


def test_a_post_leads_to_its_author_venue_and_known_mentions(read):
    post = content("100", mentions=(Mention("2", "founder"), Mention("3", "stranger")))
    store(POST, creator=account("1"), venue=venue("7", creator=account("2")), content=post)
    html = read("content", "100")
    for words in (path_of("account", "1"), path_of("venue", "7"), path_of("account", "2"), "@stranger"):
        assert words in html
    assert path_of("account", "2") in read("venue", "7")


def test_a_hand_over_shows_on_both_accounts(read):
    token_id = store(PROFILE, creator=account("1", "acme"))
    recollect(Selection([token_id]), "test")
    resolve(PROFILE, chain(Bundle(creator=account("2", "Acme"))))
    assert f'passed to another account, <a href="{path_of("account", "2")}"' in read("account", "1")
    assert f'earlier belonged to another account, <a href="{path_of("account", "1")}"' in read("account", "2")


def test_an_unavailable_account_says_so(read):
    store(PROFILE, creator=account("1", "acme"))
    gone = {"status": "suspended", "cause": "suspended", "since": day(3)}
    rows(Account).update_one({}, {"$set": {"unavailable": gone}})
    assert "Unavailable: suspended" in read("account", "1")


def test_a_web_page_is_only_the_same_address(read):
    store("https://acme.com/", content=content("acme.com", "website", subtype="page"))
    assert "share the same address" in read("content", "acme.com")


def test_an_unknown_object_is_not_found(client_as, operator):
    assert client_as(operator).get(f"/venues/{ObjectId()}/").status_code == 404
