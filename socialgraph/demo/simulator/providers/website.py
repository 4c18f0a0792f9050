"""Every host that is no provider's.

A scripted page is a `Post` whose id is the page's key. Its `text` is the description, and its `link` holds
outbound URLs, separated by spaces. `gone` is a 404, `private` a 403 and `suspended` a parked domain; a
`variant` names any other entry of `ANSWERS`, or is `robots`, which closes the host of a scripted home page.
`world.short_links` redirects from any address, not only a shortener's.
"""

from collections.abc import Callable
from html import escape
from urllib.parse import quote, urlencode

import orjson

from generators import router
from generators.website.generator import SHORTENERS
from socialgraph.demo.simulator.messages import Request, Response, html, redirect
from socialgraph.demo.simulator.world import Post, World, number, words

PLATFORM = "website"
_BOILERPLATE = ("Home", "React App", "Create Next App", "Vite + React", "Coming Soon")
_CHALLENGE = "<title>Just a moment...</title><script>window._cf_chl_opt={cType:'managed'}</script>"
_SECTION = (
    '<section class="wrap stack"><h2 class="heading">Roadmap</h2><p class="lead">A coin with a fixed'
    " supply, no tax and a long list of plans. Nothing here is advice, and all of it is invented.</p>"
    '<ul class="steps"><li>Launch</li><li>Listings</li><li>Merchandise</li></ul></section>\n'
)


def url_of(thing: Post) -> str:
    return f"https://{thing.id}" + ("" if "/" in thing.id else "/")


def post_id(n: int) -> str:
    return f"page{n}.example.com"


def serve(request: Request, world: World) -> Response:
    host = request.host.removeprefix("www.")
    if request.path == "/robots.txt":
        return _robots(host, world)
    query = f"?{urlencode(list(request.query.items()))}" if request.query else ""
    address = request.host + quote(request.path, safe="/@:,+=~!$&'()*;") + query
    for scheme in ("https", "http"):
        if onward := world.short_links.get(f"{scheme}://{address}"):
            return redirect(onward)
    key = router.classify(f"https://{address}").source_key or address
    if page := world.scripted(Post, PLATFORM, key):
        states = {"gone": "missing", "private": "forbidden", "suspended": "parked"}
        return ANSWERS.get(states.get(page.state) or page.variant or "", _page)(page)
    if host in SHORTENERS and request.path != "/":
        return _short_link(number("short link", key))
    return _derived(request, host, key)


def _robots(host: str, world: World) -> Response:
    home = world.scripted(Post, PLATFORM, host)
    chance = number("robots", host) % 100
    # Scripted pages live under example.com, whose hosts are never closed by chance.
    by_chance = chance < 2 and "example" not in host and host not in SHORTENERS and host != "linktr.ee"
    closed = home.variant == "robots" if home else by_chance or host.endswith("facebook.com")
    if not closed and chance >= 60:
        return html("<title>Not found</title>", 404)
    rules = "User-agent: *\nDisallow: /" + ("\n" if closed else "wp-admin/\n")
    return Response(200, rules.encode(), {"Content-Type": "text/plain"})


def _short_link(seed: int) -> Response:
    name = f"coin{seed % 99_991}"
    onward = (f"https://x.com/{name}", f"https://t.me/{name}", f"https://{name}.example.com/")
    return html("<title>Not found</title>", 404) if seed % 10 == 0 else redirect(onward[seed % 3])


def _derived(request: Request, host: str, key: str) -> Response:
    seed = number("page", key)
    chance = seed % 100
    if 20 <= chance < 28 and request.host == host and host.count(".") == 1 and key == host:
        return redirect(f"https://www.{host}/")
    name = f"coin{seed % 99_991}"
    title = f"{words(seed >> 7, 3).title()} | {host}"
    page = Post(
        platform=PLATFORM,
        id=key,
        title=_BOILERPLATE[seed // 100 % len(_BOILERPLATE)] if chance >= 95 else title,
        text=words(seed >> 2, 16) if seed % 7 else "",
        link=f"https://x.com/{name} https://t.me/{name}" if seed % 3 else None,
    )
    odds = ((8, "missing"), (12, "bot_check"), (15, "parked"), (16, "login"))
    usual = "file" if key.endswith(".pdf") else ""
    answer = ANSWERS.get(next((kind for below, kind in odds if chance < below), usual))
    return answer(page) if answer else _page(page, f"<code>0x{seed:012x}{seed:028x}</code>" * (seed % 2))


def _page(page: Post, extra: str = "") -> Response:
    title, links = escape(page.title), (page.link or "").split()
    if page.id.startswith("linktr.ee/"):
        tree = {"account": {"links": [{"url": link} for link in links]}, "socialLinks": []}
        data = orjson.dumps({"props": {"pageProps": tree}}).decode().replace("<", "\\u003c")
        anchors = f'<script id="__NEXT_DATA__" type="application/json">{data}</script>'
    else:
        anchors = "".join(f'<a href="{escape(link)}" rel="noopener">Follow us</a>' for link in links)
    return html(
        f'<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta property="og:title" content="{title}"><meta name="description" content="{escape(page.text)}">'
        f'<meta property="article:published_time" content="{page.published.isoformat()}">'
        '<link rel="stylesheet" href="/site.css"><script src="/site.js" defer></script></head>'
        f'<body><nav><a href="/">Home</a><a href="#buy">Buy</a></nav><h1>{title}</h1>'
        f"<p>{escape(page.text)}</p>{extra}{_SECTION * 8}<footer>{anchors}</footer></body></html>"
    )


ANSWERS: dict[str, Callable[[Post], Response]] = {
    "missing": lambda _: html("<title>Page not found</title>", 404),
    "forbidden": lambda _: html("<title>Forbidden</title>", 403),
    "parked": lambda _: html('<script>onload = () => { window.location.href="/lander" }</script>'),
    "bot_check": lambda _: html(_CHALLENGE, 403, {"cf-mitigated": "challenge"}),
    "login": lambda page: redirect(f"/login?{urlencode({'next': page.id})}", 302),
    "file": lambda _: Response(200, b"%PDF-1.7\n" + b"0" * 2_000, {"Content-Type": "application/pdf"}),
    "down": lambda _: html("<title>Bad gateway</title>", 502),
}
HOSTS = {"*": serve}
