"""The types in which each platform's `routes` module states its URL rules, as `RULES`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import NamedTuple
from urllib.parse import unquote_plus

from generators.platforms import PLATFORMS

ANY_HOST = "*"
TAIL = r"(?:/.*)?"
# ASCII, so that no look-alike letter or digit passes for the real one.
_FLAGS = re.ASCII | re.IGNORECASE | re.DOTALL
_SPACING = re.compile(r"[\s\x00-\x1f\x7f]+")


class Parts(NamedTuple):
    """A normal form in pieces. `host` includes a port; `query` and `fragment` lack their `?` and `#`."""

    scheme: str
    host: str
    path: str
    query: str
    fragment: str

    def after_host(self) -> str:
        return self.path + (self.query and f"?{self.query}") + (self.fragment and f"#{self.fragment}")

    def url(self) -> str:
        return f"{self.scheme}://{self.host}{self.after_host()}"

    def parameter(self, name: str) -> str:
        for pair in self.query.split("&"):
            key, _, value = pair.partition("=")
            if key == name:
                return unquote_plus(value)
        return ""


def fold_spacing(text: str) -> str:
    return _SPACING.sub(" ", text).strip()


def fold_text(text: str) -> str:
    return fold_spacing(text).casefold()


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def none_of(reserved: str) -> str:
    """A pattern that refuses a path segment which is one of these space-separated words."""
    return rf"(?!(?:{'|'.join(reserved.split())})(?:/|\Z))"


@dataclass(frozen=True)
class Route:
    """One URL shape. Patterns ignore case and must match whole, so a bad name is never cut to a good one."""

    source_type: str
    path: str
    """Matched against the decoded path without its final slash. A group `author` is a post's handle."""
    example: str
    key: str | Callable[[Parts], str] = "{key}"
    """A template over the named groups of `path` and `parameter`."""
    fold: Callable[[str], str] = str
    parameter: tuple[str, str] | None = None
    """A query parameter that must be there, and the pattern of its value."""

    @cached_property
    def path_pattern(self) -> re.Pattern[str]:
        return re.compile(self.path, _FLAGS)

    def source_key(self, found: re.Match[str], parts: Parts) -> str:
        """The key of a URL whose path matched; empty if it has none."""
        if not isinstance(self.key, str):
            return self.key(parts)
        groups = found.groupdict("")
        if self.parameter:
            name, pattern = self.parameter
            value = re.fullmatch(pattern, parts.parameter(name), _FLAGS)
            if not value:
                return ""
            groups |= value.groupdict("")
        return self.fold(self.key.format_map(groups))


@dataclass(frozen=True, slots=True)
class Site:
    """Hosts that share their paths. The first route that gives a key wins."""

    hosts: str
    """Space-separated. Each stands for its `www.` too, and `*.name` for every subdomain."""
    routes: tuple[Route, ...] = ()
    home: str | None = None
    """The host that the normal form uses for all of them, over https."""
    tracking: frozenset[str] = frozenset()
    """Query parameters that mean nothing here, besides those that mean nothing anywhere."""
    path_in_fragment: str | None = None
    """The mark after `#` with which this site puts a path in the fragment."""
    path_in_subdomain: bool = False


@dataclass(frozen=True, slots=True)
class Rules:
    sites: tuple[Site, ...]
    profile_url: str | None = None
    """A template that makes a URL of a bare handle."""
    handles: Mapping[str, str] = field(default_factory=dict)
    """For each source type that can name a handle, the pattern that finds it in the key."""


@cache
def platform_rules() -> dict[str, Rules]:
    return {platform: import_module(f"generators.{platform}.routes").RULES for platform in PLATFORMS}


@cache
def _sites() -> dict[str, tuple[str, Site]]:
    return {
        host: (platform, site)
        for platform, rules in platform_rules().items()
        for site in rules.sites
        for host in site.hosts.split()
    }


def site_of(host: str) -> tuple[str, Site]:
    """The platform and site of a host. Only whole labels are compared."""
    sites = _sites()
    found = sites.get(host.removeprefix("www."))
    while not found and "." in host:
        host = host.partition(".")[2]
        found = sites.get(f"*.{host}")
    return found or sites[ANY_HOST]
