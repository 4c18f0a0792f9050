import pytest

from generators.contract.text import links_in

CHAT, PROFILE = "https://t.me/acme", "https://x.com/acme"
ARTICLE = "https://wiki.example.com/Doge_(meme)"


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"Join {CHAT}, or {PROFILE}!", [CHAT, PROFILE]),
        (f"(see {CHAT}.)", [CHAT]),
        (f"See {ARTICLE}.", [ARTICLE]),
        (f"[wiki]({ARTICLE})", [ARTICLE]),
        (f"|[a]({CHAT})|[b]({PROFILE})|", [CHAT, PROFILE]),
        (f"[채널]({CHAT})에서", [CHAT]),
        (f"`{CHAT}` “{PROFILE}”", [CHAT, PROFILE]),
        (f"电报：{CHAT}，推特：{PROFILE}。", [CHAT, PROFILE]),
        (None, []),
    ],
)
def test_a_link_ends_where_the_sentence_goes_on(text, links):
    assert links_in(text) == links
