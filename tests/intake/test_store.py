from socialgraph.intake.drafting import MAX_URLS
from socialgraph.intake.listing import ListedText, Origin
from socialgraph.intake.store import add_tokens
from tests.support.graphs import PERSON, add_token, day, new_token, token

FEED = Origin("feed:test", complete=True)
A, B = "https://x.com/acme", "https://t.me/acmecoin"


def test_every_text_is_kept_as_typed_and_the_same_text_once(db):
    urls = token(add_token(urls=[" x.com/Acme ", "https:///", "https://x.com/home", " x.com/Acme "]))[
        "social_urls"
    ]
    assert [(url["raw"], url["status"]) for url in urls] == [
        (" x.com/Acme ", "pending"),
        ("https:///", "invalid"),
        ("https://x.com/home", "unsupported"),
    ]


def test_the_same_tokens_again_change_nothing(db):
    tokens = [new_token(urls=[A, "junk"], launched_at=day(1.000_000_001))]
    add_tokens(tokens, PERSON)
    before = list(db.tokens.find()), list(db.work_items.find())
    assert [added.outcome for added in add_tokens(tokens, PERSON)] == ["unchanged"]
    assert (list(db.tokens.find()), list(db.work_items.find())) == before


def test_a_token_given_twice_in_one_batch_is_one_token_with_both_urls(db):
    first, second = add_tokens([new_token(urls=[url], address="0xa") for url in (A, B)], PERSON)
    assert (first.outcome, second.outcome, first.token_id) == ("created", "updated", second.token_id)
    assert [url["raw"] for url in token(first.token_id)["social_urls"]] == [A, B]


def test_a_bare_handle_is_told_apart_by_the_platform_its_field_named(db):
    texts = (
        ListedText("acmecoin", "x"),
        ListedText("acmecoin", "telegram"),
        ListedText(A, "telegram"),
        ListedText(A),
    )
    (added,) = add_tokens([new_token()._replace(urls=texts)], PERSON)
    assert [url["url"] for url in token(added.token_id)["social_urls"]] == ["https://x.com/acmecoin", B, A]


def test_a_person_only_adds_urls(db):
    token_id = add_token(urls=[A], address="0xa")
    add_token(urls=[B], address="0xa")
    assert [url["origins"][0]["dropped_at"] for url in token(token_id)["social_urls"]] == [None, None]


def test_a_feed_drops_only_its_own_listing_of_a_url(db):
    token_id = add_token(urls=[A], address="0xa")
    add_token(urls=[A], address="0xa", origin=FEED)
    add_token(urls=[], address="0xa", origin=FEED)
    (url,) = token(token_id)["social_urls"]
    assert {each["name"]: bool(each["dropped_at"]) for each in url["origins"]} == {
        PERSON.name: False,
        FEED.name: True,
    }


def test_a_feed_reuses_a_known_token_as_it_is(db):
    token_id = add_token("Acme", address="0xa")
    add_token("Renamed", address="0xa", origin=FEED)
    assert (token(token_id)["name"], token(token_id)["tracking"]) == ("Acme", "watched")
    assert token(add_token(origin=FEED))["tracking"] == "discovered"


def test_a_token_past_the_url_limit_is_refused_alone(db):
    crowded = new_token(urls=[f"https://example.com/{n}" for n in range(MAX_URLS + 1)])
    assert [added.outcome for added in add_tokens([crowded, new_token()], PERSON)] == ["refused", "created"]
    assert db.tokens.count_documents({}) == 1


def test_between_feeds_the_earliest_launch_time_wins(db):
    for launch in (5, 3, 4):
        token_id = add_token(launched_at=day(launch), address="0xa", origin=FEED)
    assert token(token_id)["launched_at"] == token(token_id)["started_at"] == day(3)
