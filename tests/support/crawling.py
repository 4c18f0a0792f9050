"""Every page, fragment and download that a person can reach by links, so a new page is tested unasked."""

from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve
from selectolax.lexbor import LexborHTMLParser


class Visit(NamedTuple):
    url: str
    # The route, such as `tokens/<id:token_id>/`.
    route: str
    fragment: bool
    status: int
    content_type: str
    text: str

    @property
    def is_html(self):
        return self.content_type.startswith("text/html")

    @property
    def is_page(self):
        return self.is_html and self.status == 200 and not self.fragment and "<main" in self.text

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.url).query))


def aside(work, *args, **options):
    """In another thread, because the browser's event loop may hold this one against `asyncio.run`."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *args, **options).result()


def visit(client, url, fragment=False):
    response = aside(client.get, url, headers={"HX-Request": "true"} if fragment else {})
    route, content_type = resolve(urlsplit(url).path).route, response.get("Content-Type", "")
    return Visit(url, route, fragment, response.status_code, content_type, response.getvalue().decode())


def crawl(client, starts, alike=1):
    """Visits the starts, and of the addresses with one route and the same parameters, the first `alike`."""
    waiting = deque((url, False) for url in starts)
    seen, shapes, visits = set(waiting), Counter(), []
    while waiting:
        visits.append(found := visit(client, *waiting.popleft()))
        for link in _links(found) if found.is_html else ():
            if link not in seen and (shape := _shape(*link)) and shapes[shape] < alike:
                seen.add(link)
                shapes[shape] += 1
                waiting.append(link)
    return visits


def _links(found):
    page = LexborHTMLParser(found.text)
    # A script completes the links that have `data-export`.
    for selector, name in (
        ("a[href]:not([data-export])", "href"),
        ("[hx-get]", "hx-get"),
        ("form[action]:not([method=post])", "action"),
    ):
        for node in page.css(selector):
            written = (node.attributes[name] or "").partition("#")[0]
            if written.startswith(("/", "?")) and not written.startswith("//"):
                yield urljoin(found.url, written), name == "hx-get"


def _shape(url, fragment):
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    try:
        route = resolve(parts.path).route
    except Resolver404:
        return None
    # Filters combine without end, so only the last of them tells two addresses apart.
    return route, fragment, query.pop("download", None), *list(query)[-1:]


def open_whole(page, url):
    """Loads a page in the browser with its folded parts open and its lazy parts fetched."""
    page.goto(url)
    page.evaluate(_OPEN_WHOLE)
    page.wait_for_function("() => !document.querySelector('.htmx-request, .htmx-swapping, .htmx-settling')")


def sticking_out(page):
    """Nothing, or the elements that make the page scroll sideways."""
    return page.evaluate(_STICKING_OUT)


_OPEN_WHOLE = """() => {
  for (const each of document.querySelectorAll("details")) each.open = true;
  for (const each of document.querySelectorAll("[hx-trigger*=intersect]")) htmx.trigger(each, "intersect");
  return new Promise(requestAnimationFrame);
}"""
_STICKING_OUT = """() => {
  const root = document.documentElement;
  if (root.scrollWidth <= root.clientWidth) return [];
  const clips = (node) =>
    node && (getComputedStyle(node).overflowX !== "visible" || clips(node.parentElement));
  const out = [...document.querySelectorAll("body *")].filter(
    (node) => node.getBoundingClientRect().right > root.clientWidth + 1 && !clips(node.parentElement));
  const name = (node) => `${node.localName}.${node.getAttribute("class") ?? ""}`;
  const outermost = out.filter((node) => !out.includes(node.parentElement));
  return ["page", ...new Set(outermost.map((node) => `${name(node.parentElement)} > ${name(node)}`))];
}"""
