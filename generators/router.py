"""What a URL points to, decided without any call from the platforms' route tables."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from generators.contract.target import UNKNOWN, Target
from generators.normaliser import dissect
from generators.routing import Parts, Site, platform_rules

RULES_VERSION = "1"
"""Change it with any URL rule: stored URLs are then classified again."""

_BARE_HANDLE = re.compile(r"(?:https?://)?@(\w[\w.-]{0,63})/?", re.ASCII | re.IGNORECASE)
_HANDLE = re.compile(r"(?:\+|[ru]/)?[\w.-]+")
_WORD = re.compile(r"[a-z_]{1,15}")
_PADDING = " \t\r\n\u00a0\u200b\u200e\u200f\u2060\ufeff"


class Classified(NamedTuple):
    """No `url`: the text is no URL. No `target`: the URL names no object."""

    url: str | None
    platform: str | None
    target: Target | None

    @property
    def source_type(self) -> str:
        return self.target.source_type if self.target else UNKNOWN

    @property
    def source_key(self) -> str | None:
        return self.target.source_key if self.target else None


_NO_URL = Classified(None, None, None)


def classify(text: str) -> Classified:
    """Normalise and route any text. Never raises."""
    return _classify(text)[0]


def route(url: str) -> Classified:
    """Route a normal form."""
    classified = classify(url)
    if classified.url != url:
        raise ValueError(f"R-17: not a normal form: {url[:200]!r}")
    return classified


def named_author(url: str) -> str | None:
    """The handle written in a post's URL. It is what the lister claimed, not who wrote the post."""
    found = _classify(url)[1]
    return (found.groupdict("").get("author", "").lower() or None) if found else None


def bare_handle(text: str) -> str | None:
    found = _BARE_HANDLE.fullmatch(text.strip(_PADDING))
    return found[1].lower() if found else None


def profile_url(platform: str, handle: str) -> str | None:
    """The normal form for a bare handle found in a field that names its platform."""
    rules = platform_rules().get(platform)
    handle = handle.strip(_PADDING).removeprefix("https://@").removeprefix("@")
    if not rules or not rules.profile_url or not _HANDLE.fullmatch(handle):
        return None
    classified = classify(rules.profile_url.format(handle))
    return classified.url if classified.target else None


def handle_of(target: Target) -> str | None:
    """The handle by which a target names an account or a venue; None if it goes by an id."""
    pattern = platform_rules()[target.platform].handles.get(target.source_type)
    found = re.fullmatch(pattern, target.source_key) if pattern else None
    return found[1].lower() if found else None


def shape(url: str) -> str:
    """A coarse form for grouping URLs, such as `x.com/i/spaces/*`: the host and its first word."""
    found = dissect(url)
    if not found:
        return "(no URL)"
    parts = found[1]
    shown = [parts.host.removeprefix("www.")]
    for segment in filter(None, parts.path.split("/")):
        # What follows the first word is someone's name, except under `/i/`.
        if shown[1:] not in ([], ["i"]) or not _WORD.fullmatch(segment):
            return "/".join([*shown, "*"])
        shown.append(segment)
    return "/".join(shown)


def examples() -> dict[str, list[str]]:
    """Every route's example, by source type."""
    found: dict[str, list[str]] = {}
    routes = (each for rules in platform_rules().values() for site in rules.sites for each in site.routes)
    for each in dict.fromkeys(routes):
        found.setdefault(each.source_type, []).append(each.example)
    return found


def _classify(text: str) -> tuple[Classified, re.Match[str] | None]:
    dissected = dissect(text)
    if not dissected:
        return _NO_URL, None
    url, parts, platform, site = dissected
    path = _path(parts, site)
    for each in site.routes:
        if (found := each.path_pattern.fullmatch(path)) and (key := each.source_key(found, parts)):
            return Classified(url, platform, Target(platform, each.source_type, key)), found
    return Classified(url, platform, None), None


def _path(parts: Parts, site: Site) -> str:
    path = parts.path
    if site.path_in_subdomain:
        path = f"/{parts.host.rsplit('.', 2)[0]}{path}"
    elif parts.fragment[:1] == site.path_in_fragment and len(path.strip("/")) < 2:
        path = "/" + parts.fragment.removeprefix("!")
    if "%" in path:
        # An escaped slash stays escaped: it must not end a name.
        path = unquote(path.replace("%2F", "%252F").replace("%2f", "%252F")).rstrip(_PADDING)
    if "//" in path:
        path = re.sub("//+", "/", path)
    return path.rstrip("/")
