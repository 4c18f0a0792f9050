"""Opens one address of a site, and says what is there or where it leads."""

from dataclasses import dataclass

from w3lib.encoding import html_to_unicode
from w3lib.html import get_meta_refresh

from generators.contract.errors import NoSuchHost
from generators.contract.generator import Absent, LeadsTo
from generators.transport.executor import Executor, destination
from generators.transport.provider import Provider
from generators.website import walls
from generators.website.markup import Markup, scan

PARKED = Absent("not_found", "parked_domain")
# Seconds. A later refresh leaves time to read the page, which is then a page of its own.
IMMEDIATE = 1

SITES = Provider(
    name="website",
    origin=None,
    pace="5/5 seconds",
    judge=walls.judge,
    answers=frozenset({404, 410}),
    speaks_json=False,
    pages_only=True,
    retries=1,
    robots=True,
)


@dataclass(frozen=True, slots=True)
class File:
    media_type: str


async def visit(
    executor: Executor, url: str, *, short_link: bool = False
) -> Markup | File | LeadsTo | Absent:
    try:
        reply = await executor.request(SITES, url, follow=False)
    except NoSuchHost:
        return Absent("not_found", "no_such_host")
    if reply.location:
        return _leaving(url, destination(reply))
    if reply.status in SITES.answers:
        return Absent("not_found", "no_such_short_link" if short_link else "no_such_page")
    content_type = reply.headers.get("content-type") or "text/html"
    # A header that is sent twice arrives joined by a comma.
    media_type = content_type.partition(";")[0].partition(",")[0].strip().lower()
    if media_type not in ("text/html", "application/xhtml+xml"):
        return File(media_type)
    page = html_to_unicode(content_type, reply.body)[1]
    markup = scan(page)
    walls.refuse_wall(page, markup)
    if walls.is_parked(page, markup):
        return PARKED
    # Shorteners put their refresh in <noscript>; other sites use that to ask for scripts to be turned on.
    if markup.refresh and (short_link or not markup.refresh_in_noscript):
        delay, onward = get_meta_refresh(markup.refresh, reply.url)
        if onward and (delay or 0) <= IMMEDIATE and onward.partition("#")[0] != reply.url:
            return _leaving(url, onward)
    return markup


def _leaving(url: str, onward: str) -> LeadsTo | Absent:
    return PARKED if walls.leads_to_seller(url, onward) else LeadsTo(onward)
