import html
import json
import re

import pytest

from socialgraph import changes
from socialgraph.intake.store import add_tokens
from socialgraph.paging import encode
from tests.support.exploring import approve, lister, post_url, posts, stored
from tests.support.graphs import PERSON, add_token, day, new_token, resolve
from tests.support.queries import assert_no_scan, recorded

MARKUP = "<img src=x>{this}"


@pytest.fixture
def client(client_as, operator):
    return client_as(operator)


def crowd(start, stop):
    """Tokens that all list one post, which quotes another, and a name that gives no object."""
    tokens = [new_token(f"T{n}", [post_url(1), "@nobody"], day(n / 24)) for n in range(start, stop)]
    added = add_tokens(tokens, PERSON)
    resolve(post_url(1), posts(("a", "1"), ("b", "2")), follow=False)
    changes.catch_up("explorer")
    return [each.token_id for each in added]


def paths(db, ids):
    account, post = (stored(db, *ref)["_id"] for ref in (("account", "1"), ("content", "b")))
    return [
        *(f"/tokens/{ids[-1]}/{tail}" for tail in ("", "overlap/")),
        *(f"/accounts/{account}/{tail}" for tail in ("", "tokens/?order=newest", "tokens/?show=quoted")),
        *(f"/contents/{post}/{tail}" for tail in ("", "quoted-by/")),
        *(f"/shared/{tail}" for tail in ("", "?platform=x&by=listed&period=week&on=2024-01-02")),
        f"/compare/?a={ids[0]}&b={ids[-1]}",
        "/same-target/?target=bare:nobody",
    ]


def keys_read(db, command):
    verb = next(iter(command))
    if command[verb] not in ("ties", "checkpoints", "shares", "tokens"):
        return 0
    bare = {key: value for key, value in command.items() if key != "lsid" and key[0] != "$"}
    plan = str(db.command("explain", bare, verbosity="executionStats"))
    return sum(map(int, re.findall(r"'totalKeysExamined': (\d+)", plan)))


def test_no_page_reads_more_as_an_object_grows_famous(db, client):
    def costs(ids):
        for path in paths(db, ids):
            with recorded() as commands:
                assert client.get(path).status_code == 200
            assert_no_scan(commands, allow=["django_session"])
            yield path, len(commands), sum(keys_read(db, command) for command in commands)

    few, many = list(costs(crowd(0, 600))), list(costs(crowd(600, 1500)))
    for (path, queries, keys), (_, more_queries, more_keys) in zip(few, many, strict=True):
        assert more_queries == queries, path
        assert more_keys <= keys * 1.2 + 30, path


def test_a_cut_list_says_so_and_pages_to_its_end(db, client):
    crowd(0, 120)
    path, footers = f"/accounts/{stored(db, 'account', '1')['_id']}/tokens/", []
    while path:
        text = client.get(path).text
        footers += re.findall(r"\d+ of \d+", text)
        onward = re.search(r'hx-get="([^"]*after=[^"]*)"', text)
        path = onward and html.unescape(onward[1])
    assert footers == ["50 of 120", "100 of 120", "120 of 120"]


def test_every_list_downloads_whole(db, client):
    _, overlap, _, tokens, _, _, quoting, shared, _, _, target = paths(db, crowd(0, 60))
    for path, number in {overlap: 59, tokens: 60, quoting: 1, shared: 4, target: 60}.items():
        reply = client.get(f"{path}{'&' if '?' in path else '?'}download=jsonl")
        assert len([json.loads(line) for line in b"".join(reply.streaming_content).splitlines()]) == number


def test_outside_text_stays_text(db, client):
    ids = [add_token(MARKUP, [post_url(1), "@nobody"], day(n)) for n in range(2)]
    resolve(post_url(1), posts(("a", "1"), ("b", "2")))
    pages = [client.get(path).text for path in paths(db, ids)]
    assert not any("<img src=x>" in page for page in pages)
    assert "it was <a" in pages[0] and html.escape(MARKUP) in pages[0]


@pytest.mark.parametrize(
    "tail",
    ["period=year", "on=soon", "on=9999-12-31", "platform=$ne", "by=_id", "after=junk", "download=pdf"],
)
def test_a_bad_option_is_refused(client, tail):
    assert client.get(f"/shared/?{tail}").status_code == 400


def test_a_cursor_of_another_list_is_refused(db, client):
    assert client.get(f"/tokens/{add_token()}/overlap/?after={encode([-1, 'a', 2])}").status_code == 400


def test_comparing_asks_which_chain_and_says_what_is_unknown(db, client):
    address = "0x" + "ab" * 20
    for chain in ("base", "ethereum"):
        add_token(address=address, chain=chain)
    text = client.get("/compare/", {"a": "0x" + "AB" * 20, "b": "nothing\x00"}).text
    assert "Several chains have this address" in text
    assert "No token has this address or id" in text


def test_a_comparison_downloads_with_how_each_side_links_each_object(db, client):
    left, right = add_token("Left", [post_url(1)]), add_token("Right", [post_url(2)])
    resolve(post_url(1), posts(("a", "1"), ("b", "2")))
    resolve(post_url(2), posts(("b", "2")))
    reply = client.get("/compare/", {"a": str(left), "b": str(right), "download": "jsonl"})
    lines = map(json.loads, reply.getvalue().splitlines())
    assert [(each["tokens"], each["left"], each["right"]) for each in lines] == [
        *[(2, "quoted", "listed")] * 2,
        *[(1, "listed", None)] * 2,
    ]


def test_an_object_page_applies_approvals_and_matches_unless_raw(db, client):
    lister("Alpha", 0, "one", "1")
    lister("Beta", 1, "two", "2")
    add_token("Gamma", ["@two"])
    one, two = (stored(db, "account", key) for key in "12")
    approve(one, two)
    db.review_matches.insert_one({"targets": ["bare:two"], "object": "account", "object_id": two["_id"]})
    applied, raw = (client.get(f"/accounts/{one['_id']}/{tail}").text for tail in ("", "?raw=1"))
    for words in ("Beta", "Gamma", "Matched by a reviewer", "approved it as one"):
        assert words in applied
        assert words not in raw
