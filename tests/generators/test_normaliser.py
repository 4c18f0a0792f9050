import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.normaliser import MAX_LENGTH, normalise
from generators.router import classify

MENDED = {
    "HTTP://User:secret@Example.COM:80": "http://example.com/",
    "http://mobile.twitter.com/Acme/status/20?s=46&t=x": "https://x.com/Acme/status/20",
    "https://example.com/?s=1&utm_source=x&ref=y&164918": "https://example.com/?s=1&ref=y&164918",
    "https://m.facebook.com/acme?mibextid=1": "https://m.facebook.com/acme",
    "https://example.com/a#part": "https://example.com/a",
    "https://example.com/#/": "https://example.com/",
    "https://example.com/#!a:~:text=b": "https://example.com/#!a",
    "bücher.example/é": "https://xn--bcher-kva.example/%C3%A9",
    "example.com:8080/a": "https://example.com:8080/a",
    "//example.com": "https://example.com/",
    "<https://example.com/a>": "https://example.com/a",
    "https://example.com/Hey_(You)!": "https://example.com/Hey_(You)!",
    "https://example.com/?a=1\\\\u0026b=2": "https://example.com/?a=1&b=2",
    "https:\\/\\/example.com\\/a": "https://example.com/a",
    "https://t.me/acme\\\\r\\\\n": "https://t.me/acme",
    "https:// http://example.com": "http://example.com/",
    "https://%20https//t.me/acme": "https://t.me/acme",
    "https:// htpps:/example.com": "https://example.com/",
    "hrrps://example.com": "https://example.com/",
    "https:///example.com": "https://example.com/",
    "https://whttps://example.com": "https://example.com/",
    "Our site: https://example.com": "https://example.com/",
    "https://example.com https://example.org": "https://example.com/",
    "https://example.com/a file.pdf": "https://example.com/a%20file.pdf",
    "https://example.com/a.html Page title": "https://example.com/a.html",
    "https://example.org/web/1/https://example.com/": "https://example.org/web/1/https://example.com/",
}
NO_URL = [
    *("", " ", "https://...", "https://.sol", "https://x.x", "https://mr.100k", "http://localhost"),
    *(
        "https://1.22",
        "https://0.0.0.123/",
        "http://0x7f.1",
        "http://2130706433",
        "https://example.com:99999",
    ),
    *("https://@toys.io", "dev@example.com", "mailto:dev@example.com", "https://mailto:dev@example.com"),
    *("ftp://example.com", "ipfs://acme.dao", "javascript:open('https://example.com')"),
    *("https://Nutty Ghost.xyz", "https://example.comhttps://example.org", "https://exam\nple.com"),
    *("https://example.com/\0", "https://example.com/\ud800"),
]
PIECES = st.sampled_from(
    [
        *("https://", "http://", "https", "www.", "x.com", "t.me", "example.com", "tiktok.com", "1.2.3.4"),
        *("[::1]", "xn--", "status", "acme", "20", "utm_a=1", "s=1", "q=", ":~:", ":443", "..", "%2e", "%20"),
        *("\\u0026", "\\t", "\u200b", "\u200d", "。", *"/?#&@:.!%\\ \n'\"<>()[]|^é"),
    ]
)
URL_LIKE = st.builds(
    lambda start, pieces: start + "".join(pieces),
    st.sampled_from(["", "https://", "https://x.com/", "https://_a.example.com/", "example.com/?"]),
    st.lists(PIECES, max_size=12),
)


@pytest.mark.parametrize(("text", "url"), MENDED.items())
def test_text_with_one_clear_reading_gets_its_normal_form(text, url):
    assert normalise(text) == url


@pytest.mark.parametrize("text", NO_URL, ids=ascii)
def test_text_that_is_no_url_has_no_normal_form(text):
    assert normalise(text) is None


def test_the_length_limit_holds_before_and_after_encoding():
    longest = "https://example.com/".ljust(MAX_LENGTH, "a")
    assert normalise(longest) == longest
    assert normalise(longest + "a") is None
    assert normalise(longest[:-1] + "é") is None


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(URL_LIKE | st.text(st.characters()))
def test_any_text_classifies_as_its_normal_form_does(text):
    found = classify(text)
    assert found.url == normalise(text)
    if found.url:
        assert classify(found.url) == found
        assert found.url.isascii() and found.url.startswith(("http://", "https://"))
        assert "@" not in found.url.split("/")[2]
