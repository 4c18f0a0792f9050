"""Any page is refused as a wall, or becomes a content that can be stored."""

from contextlib import suppress

import bson

from generators.contract.errors import ExternalFetchError
from generators.website import mapping, walls
from generators.website.markup import scan

URL = "https://linktr.ee/acme"
SEEDS = [
    b'<base href="//[a]/"><link rel=canonical href="../b"><title>A &amp; &#x110000;</title><!-- c -->',
    b'<meta property="article:published_time" content="0001-01-01T00:00:00+01:00"><a href="//x.com/a">',
    b'<noscript><meta http-equiv=refresh content="0;url=/b"></noscript><input type=password><svg></svg>',
    b'<script type="application/ld+json">{"datePublished": "9999-12-31T23:59:59-01:00"}</script>',
    b'<script id="__NEXT_DATA__">{"props":{"pageProps":{"account":{"links":[{"url":"t.me/a"}]}}}}</script>',
    b'<meta name=description content="&#0;&#xd800;"><meta property=og:site_name content=a> 0x' + b"a1" * 20,
]


def check(data: bytes) -> None:
    page = data.decode(errors="replace")
    markup = scan(page)
    walls.is_parked(page, markup)
    with suppress(ExternalFetchError):
        walls.refuse_wall(page, markup)
        content = mapping.page("linktr.ee/acme", URL, URL, markup)
        bson.encode({"": [content.title, content.text, content.published_at, content.data]})
