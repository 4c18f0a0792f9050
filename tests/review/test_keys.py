import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from socialgraph.review.keys import title_key, title_of


@pytest.mark.parametrize(
    "titles",
    [
        ("Acme  Coin", " acme coin"),
        ("ＡＣＭＥ", "acme"),
        ("Straße", "STRASSE"),
        ("❤️", "❤"),
        ("한글", "\u1112\u1161\u11ab글"),
    ],
)
def test_case_width_and_spacing_make_no_difference(titles):
    assert title_key(titles[0]) == title_key(titles[1])


@pytest.mark.parametrize(
    "titles",
    [
        ("Acme: phase one", "Acme: phase two"),
        ("🚀", "🌙"),
        ("Acme 🚀", "Acme"),
        ("👍🏻", "👍🏿"),
        ("🇰🇷", "🇯🇵"),
        ("고양이", "강아지"),
        ("猫币", "狗币"),
        ("قطة", "كلب"),
        ("कि", "की"),
        ("007", "7"),
    ],
)
def test_letters_digits_and_emoji_all_count(titles):
    keys = {title_key(title)[0] for title in titles}
    assert len(keys) == 2
    assert all(keys)


@pytest.mark.parametrize("title", ["", "  ", "...", "—", "\u3164", "\u2800", "\u200b"])
def test_a_title_with_nothing_to_read_has_an_empty_key(title):
    assert title_key(title)[0] == ""


@settings(derandomize=True)
@given(st.text(st.characters(max_codepoint=127)))
def test_a_letter_of_another_script_changes_nothing_else_in_the_key(text):
    assert title_key(f"{text}猫")[0] == f"{title_key(text)[0]}猫"


def test_a_content_without_a_title_goes_by_its_whole_text():
    assert title_of({"title": None, "text": "word " * 500}) == "word " * 500
