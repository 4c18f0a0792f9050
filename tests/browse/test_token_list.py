import random

import pytest
from bson import ObjectId
from django.db import connection

from socialgraph import paging
from socialgraph.browse import walking
from socialgraph.browse.token_list import Choice, list_tokens
from socialgraph.folding import search_terms
from socialgraph.models.token import Token
from socialgraph.mongo import rows
from tests.support.graphs import add_token, day
from tests.support.queries import _statements, recorded

VALUES = {
    "q": ["p", "pepe", "PEPE c", "do", "0x00", "nothing"],
    "chain": ["solana", "base", "ton"],
    "platform": ["x", "website", "reddit"],
    "status": ["ok", "error", "blocked"],
    "tracking": ["discovered", "watched"],
    "signal": ["reused", "late", "gone"],
    "sort": ["newest", "earlier"],
}
WINDOW = 12


def invent(chance, count):
    def skewed(name):
        return chance.choices(VALUES[name], [20, 6, 1][: len(VALUES[name])])[0]

    tokens = []
    for number in range(count):
        name = " ".join(chance.choices(["pepe", "pepper", "coin", "dog", "pup"], k=2))
        urls = [
            {"platform": skewed("platform"), "status": skewed("status")} for _ in range(chance.randrange(4))
        ]
        token = {"_id": ObjectId(chance.randbytes(12)), "address": f"0x{number:040x}", "social_urls": urls}
        token |= {"chain": skewed("chain"), "tracking": skewed("tracking"), "name": name}
        token |= {"search_terms": search_terms(name, name[:4]), "started_at": day(chance.randrange(4))}
        if chance.random() < 0.5:
            token["signals"] = {"earlier": chance.randrange(3), "flags": [skewed("signal")]}
        tokens.append(token)
    rows(Token).insert_many(tokens)
    return tokens


def any_choice(chance):
    return Choice(
        **{name: chance.choice(VALUES[name]) for name in chance.sample([*VALUES], chance.randrange(4))}
    )


def brute_force(tokens, choice):
    def terms(token):
        return [term for term in token["search_terms"] if term.startswith(choice.q.lower())]

    def signals(token):
        return token.get("signals", {"earlier": 0, "flags": []})

    def meets(token):
        urls = [
            url
            for url in token["social_urls"]
            if choice.platform in ("", url["platform"]) and choice.status in ("", url["status"])
        ]
        return (
            (terms(token) or token["address"].startswith(choice.q))
            and (urls or not (choice.platform or choice.status))
            and choice.chain in ("", token["chain"])
            and choice.tracking in ("", token["tracking"])
            and choice.signal in ("", *signals(token)["flags"])
            and (choice.sort != "earlier" or signals(token)["earlier"])
        )

    found = sorted(filter(meets, tokens), key=lambda token: (token["started_at"], token["_id"]), reverse=True)
    if choice.sort == "earlier":
        found.sort(key=lambda token: -signals(token)["earlier"])
    elif choice.q and not choice.sort:
        found.sort(key=lambda token: min(terms(token), default=""))
    return [token["_id"] for token in found]


def examined(command):
    def most(plan):
        if isinstance(plan, dict):
            return max(
                plan.get("totalKeysExamined", 0), plan.get("totalDocsExamined", 0), most([*plan.values()])
            )
        return max(map(most, plan), default=0) if isinstance(plan, list) else 0

    return most(connection.database.command("explain", _statements(command)[0], verbosity="executionStats"))


@pytest.fixture
def small_window(db, monkeypatch):
    monkeypatch.setattr(walking, "WINDOW", WINDOW)


def test_paging_any_choice_to_its_end_equals_brute_force(small_window):
    chance = random.Random(1)
    tokens = invent(chance, 100)
    for choice in (any_choice(chance) for _ in range(60)):
        page = list_tokens(choice, None, 7)
        found = page.items
        while page.cursor:
            page = list_tokens(choice, page.cursor, 7)
            found += page.items
        assert [token["_id"] for token in found] == brute_force(tokens, choice), choice


def test_no_choice_reads_more_than_a_few_windows_on_any_page(small_window):
    chance = random.Random(2)
    invent(chance, 2000)
    for choice in (any_choice(chance) for _ in range(60)):
        cursor = list_tokens(choice, None, 150).cursor
        for start in (None, cursor):
            with recorded() as commands:
                list_tokens(choice, start, 3)
            assert len(commands) <= 25
            for command in commands:
                assert examined(command) <= 8 * WINDOW, (choice, command)


def test_an_address_is_found_in_another_case_whatever_other_tokens_are_named(db):
    address = "0x" + "ab" * 20
    token_id = add_token("Real", address=address)
    add_token(address)
    assert [token["_id"] for token in list_tokens(Choice(q="0x" + "AB" * 20)).items] == [token_id]


def test_finding_an_address_reads_no_other_token(db):
    invent(random.Random(3), 50)
    with recorded() as commands:
        assert len(list_tokens(Choice(q=f"0x{7:040x}")).items) == 1
    assert max(map(examined, commands)) <= 3


def test_a_cursor_of_another_search_is_refused(db):
    add_token("Pepe")
    with pytest.raises(paging.BadCursor):
        list_tokens(Choice(q="pepe"), paging.encode(["zebra", day(0), ObjectId()]))
