"""Any text is classified, and a normal form is its own normal form with the same target."""

from generators import router

SEEDS = [url.encode() for urls in router.examples().values() for url in urls] + [
    b" <htpps:/https://Twitter.com/a?utm_source=b c> ",
    b"https:\\/\\/a.example.com:8080/%2e/b/../c?d=\\u0026#/e:~:f",
    b"https://[::1]/https://[::1]/",
    "bücher.example/\u202e".encode(),
]


def check(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    router.bare_handle(text)
    first = router.classify(text)
    if first.url:
        again = router.classify(first.url)
        assert (again.url, again.target) == (first.url, first.target), (text, first, again)
        assert first.source_key != "", first
        router.shape(first.url)
        router.named_author(first.url)
