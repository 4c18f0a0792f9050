"""The few tags of a page that we read, found in one pass.

No tree is built: HTML's tree rules take quadratic time on deep nesting, and strangers write these pages.
Every pattern here succeeds once it has begun to consume, so no stretch of a page is scanned twice.
"""

import html
import re
from dataclasses import dataclass, field

MAX_TAGS = 4_000
MAX_ATTRIBUTES = 30
MAX_VALUE = 10_000
MAX_DECODED = 400_000

_FLAGS = re.ASCII | re.IGNORECASE
_TAG = re.compile(
    r"<(?:!--|(a|meta|link|base|input|title|script|style|/?svg|/?noscript)(?=[\s/>])"
    rf"""((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?){{0,{2 * MAX_ATTRIBUTES}}}+)>?)""",
    _FLAGS,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
_ENDS = {"": re.compile("-->")} | {
    name: re.compile(f"</{name}", _FLAGS) for name in ("title", "script", "style")
}
# Only with its semicolon, so that `&times=2` in a URL stays as it is.
_ENTITY = re.compile(r"&#?\w{1,32};")


@dataclass(slots=True)
class Markup:
    title: str = ""
    base: str = ""
    canonical: str = ""
    # By `property` or `name`. The first that is not blank wins.
    meta: dict[str, str] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    # The first meta refresh as written, and whether only a browser without scripts would obey it.
    refresh: str = ""
    refresh_in_noscript: bool = False
    asks_password: bool = False
    next_data: str = ""
    linked_data: list[str] = field(default_factory=list)
    # The page without its scripts, styles and comments, in pieces.
    visible: list[str] = field(default_factory=list)


def scan(page: str) -> Markup:
    markup = Markup()
    inside = {"svg": False, "noscript": False}
    at = visible_from = spent = 0
    for _ in range(MAX_TAGS):
        if spent > MAX_DECODED or not (tag := _TAG.search(page, at)):
            break
        name, written, at = (tag[1] or "").lower(), (tag[2] or "")[:MAX_VALUE], tag.end()
        if name in _ENDS:
            end = _ENDS[name].search(page, at)
            inner = page[at : end.start() if end else None]
            markup.visible.append(page[visible_from : tag.start()])
            at = visible_from = at + len(inner)
            if name == "title" and not (inside["svg"] or markup.title):
                spent += min(len(inner), MAX_VALUE)
                markup.title = _unescape(inner[:MAX_VALUE]).strip()
            elif name == "script" and "__NEXT_DATA__" in written:
                markup.next_data = inner
            elif name == "script" and "ld+json" in written:
                markup.linked_data.append(inner)
        elif name.lstrip("/") in inside:
            inside[name.lstrip("/")] = name[0] != "/"
        else:
            spent += len(written)
            _note(markup, name, written, in_noscript=inside["noscript"])
    markup.visible.append(page[visible_from:])
    return markup


def _note(markup: Markup, name: str, written: str, *, in_noscript: bool) -> None:
    values = {key.lower(): a or b or c for key, a, b, c in reversed(_ATTRIBUTE.findall(written))}
    href = _unescape(values.get("href", "")).strip()
    if name == "a":
        markup.links.append(href)
    elif name == "base":
        markup.base = markup.base or href
    elif name == "link" and values.get("rel", "").lower() == "canonical":
        markup.canonical = markup.canonical or href
    elif name == "input":
        markup.asks_password |= values.get("type", "").lower() == "password"
    elif name == "meta" and (content := _unescape(values.get("content", "")).strip()):
        if values.get("http-equiv", "").lower() == "refresh" and not markup.refresh:
            markup.refresh, markup.refresh_in_noscript = f"<meta {written}>", in_noscript
        for key in values.keys() & {"property", "name"}:
            markup.meta.setdefault(values[key].lower(), content)


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
