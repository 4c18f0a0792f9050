from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.website import mapping
from generators.website.markup import MAX_TAGS, scan

EVM = "0x" + "Ab" * 20
SOLANA = "7" + "Kq" * 19 + "zpump"


def page(text):
    return mapping.page("a.example.com", "https://a.example.com/", "https://a.example.com/", scan(text))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("<title>c</title><meta name=twitter:title content=b><meta name='og:title' content='a'>", "a"),
        ('<meta property="og:title" content=" "><meta name=twitter:title content=b><title>c</title>', "b"),
        ('<META CONTENT="1 > 0" PROPERTY="og:title"><meta property="og:title" content="later">', "1 > 0"),
        ("<!-- <title>no</title> --><script>'<title>no</title>'</script><title>c</title>", "c"),
        ("<svg><title>icon</title></svg>", None),
        ("<title>\n A &amp;\x00\n B </title>", "A & B"),
    ],
)
def test_the_title_is_the_first_that_is_not_blank(text, title):
    assert page(text).title == title


def test_a_date_in_linked_data_is_read_as_utc():
    text = '<script type="application/ld+json">{"datePublished": "2024-01-02T03:00:00+02:00"}</script>'
    assert page(text).published_at == datetime(2024, 1, 2, 1, tzinfo=UTC)


def test_addresses_come_from_text_and_links_but_not_scripts():
    text = f'<p>CA: {EVM}</p><a href="https://pump.fun/coin/{SOLANA}">x</a><script>"0x{"1" * 40}"</script>'
    assert page(text + f"<p>0x{'2' * 64}</p>").data["crypto_addresses"] == [EVM.lower(), SOLANA]


def test_only_a_few_addresses_are_kept():
    text = "".join(f"<p>0x{n:040x}</p>" for n in range(50))
    assert len(page(text).data["crypto_addresses"]) == mapping.MAX_ADDRESSES


@pytest.mark.parametrize(
    "piece", ["<div>", "<a ", '<a b="', "<!--", "<script>", "<a href=//t.me/a>", "<meta a=b "]
)
def test_a_hostile_page_of_two_megabytes_is_read_within_the_limits(piece):
    text = "<title>Acme</title>" + piece * (2_000_000 // len(piece))
    assert page(text).title == "Acme"
    assert len(scan(text).links) <= MAX_TAGS


PIECES = (
    "<title>|</title>|<a href=|<base href=|<link rel=canonical href=|<meta name=og:title content=|\"|'|>|//"
    "|<meta name=article:published_time content=|0001-01-01T00:00+09:00|https://t.me/|&#xd800;|&#0;|[|\x00| "
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=20))
def test_any_markup_gives_a_title_that_can_be_stored(pieces):
    assert b"\x00" not in (page("".join(pieces)).title or "").encode()
