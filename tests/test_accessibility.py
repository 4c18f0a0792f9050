"""axe finds nothing on any page, on the demo's data and on none, light and wide, and dark and narrow."""

from io import BytesIO

from socialgraph import changes
from socialgraph.demo import seeding
from socialgraph.feeds import running, sources
from socialgraph.intake import uploads
from socialgraph.mongo import now
from tests.support import axe, review
from tests.support.crawling import aside, crawl, open_whole, sticking_out

VIEWS = (("light", 1280), ("dark", 375))
# Its markup is Swagger UI's own, and breaks several rules.
SWAGGER = "/api/v1/docs"
FILE = b"chain,address,name,twitter\nbase,0x" + b"a1" * 20 + b",Acme,@acme\nbase,1.2E+47,Rounded,\n"
# Colours must not be measured while they fade, and axe's time grows with rows that are all alike.
PREPARE = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { transition: none !important; animation: none !important }");
  document.adoptedStyleSheets = [sheet];
  for (const row of document.querySelectorAll("main :is(tr, li):nth-child(n + 13)")) row.remove();
}"""


def fill(upstream, user):
    seeding.seed(now())
    running.run_source(sources.enable(seeding.FEED, "", "test")["_id"], upstream.config())
    review.decide(user, "unsure", candidate=review.exported()[0])
    uploads.keep(BytesIO(FILE), "waiting.csv", len(FILE), user.username)
    uploads.confirm(uploads.keep(BytesIO(FILE), "done.csv", len(FILE), user.username), "", "utf-8")
    changes.catch_up_all()


def problems_of(page, urls):
    found = {}
    for url in urls:
        open_whole(page, url)
        page.evaluate(PREPARE)
        for theme, width in VIEWS:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            page.locator(f"[data-bs-theme={theme}]").wait_for()
            broken = axe.violations(page) | {"scrolls sideways": sticking_out(page)}
            found |= {(url, theme, rule): nodes for rule, nodes in broken.items() if nodes}
    return found


def test_every_page_of_the_demo_passes(db, upstream, admin, client_as, page_as):
    aside(fill, upstream, admin)
    busiest = [
        f"/{name}/{db[name].find_one(sort=[('token_count', -1)])['_id']}/"
        for name in ("accounts", "venues", "contents")
    ]
    copy = db.tokens.find_one(sort=[("signals.earlier", -1)])["_id"]
    imports = [f"/import/{each['_id']}/" for each in db.uploads.find()]
    visits = crawl(client_as(admin), ["/", f"/tokens/{copy}/", *busiest, "/search/?q=toad"])
    pages = {each.route: each.url for each in reversed(visits) if each.is_page and each.url != SWAGGER}
    assert len(pages) >= 25
    assert problems_of(page_as(admin), sorted({*pages.values(), *imports})) == {}


def test_the_pages_of_an_empty_database_pass(admin, page_as):
    assert problems_of(page_as(admin), ["/", "/review/", "/feeds/", "/shared/"]) == {}


def test_the_sign_in_page_passes(page_as):
    assert problems_of(page_as(None), ["/sign-in/"]) == {}
