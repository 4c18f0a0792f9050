"""The one normal form of a URL, for listed and outbound URLs alike (R-9)."""

import re

from ada_url import normalize_url

from generators.repair import repair, undouble
from generators.routing import Parts, Site, site_of

MAX_LENGTH = 8192
"""Characters, of the text and of its normal form."""

# Our own short list: one from a library would change stored keys whenever it was updated.
_TRACKING = re.compile(
    r"(?:utm|mtm)_.*|(?:fb|g|d|ms|tw|tt|y)clid|msclkid|[gw]braid|gad_source|srsltid|igshid|mc_[ce]id|_ga|_gl",
    re.IGNORECASE,
)
# The host is a name with a plausible ending, an IPv4 address outside 0.0.0.0/8, or an IPv6 address.
_PARSED = re.compile(
    r"(https?)://(?:[^/@]*@)?"
    r"((?:[a-z0-9_-]{1,63}\.){1,20}(?:[a-z]{2,24}|xn--[a-z0-9-]{1,59})|([1-9][0-9.]+[0-9])|\[[0-9a-f:]+\])"
    r"(?<!http)(?<!https)"  # `acme.comhttps://...` is two URLs run together.
    r"\.?(:[0-9]+)?(/[^?#]*)\??([^#]*)#?(.*)"
)


def normalise(text: str) -> str | None:
    """A fetchable http(s) URL without credentials or tracking, or None for text that is no URL."""
    found = dissect(text)
    return found[0] if found else None


def dissect(text: str) -> tuple[str, Parts, str, Site] | None:
    """The normal form with its parts, its platform and its site."""
    if len(text) > MAX_LENGTH or not (typed := repair(text, _is_tracking_on)):
        return None
    try:
        # Browsers read a backslash as a slash, which would cut `x.com/name\junk` down to `name`.
        parsed = _PARSED.fullmatch(normalize_url(typed.replace("\\", "%5C")))
    except ValueError:
        return None
    if not parsed:
        return None
    scheme, host, address, port, path, query, fragment = parsed.groups("")
    if address not in typed:  # The parser makes an address of any number, such as `1.22`.
        return None
    host += port
    platform, site = site_of(host)
    if site.home:
        scheme, host = "https", site.home
    if query:
        query = "&".join(p for p in query.split("&") if p and not _is_tracking(site, p.partition("=")[0]))
    parts = Parts(scheme, host, path, query, fragment and _page_route(fragment, site))
    url = parts.url()
    if len(url) > MAX_LENGTH:
        return None
    single = undouble(url)
    return (url, parts, platform, site) if single == url else dissect(single)


def _is_tracking(site: Site, name: str) -> bool:
    return name in site.tracking or bool(_TRACKING.fullmatch(name))


def _is_tracking_on(host: str, name: str) -> bool:
    return _is_tracking(site_of(host)[1], name)


def _page_route(fragment: str, site: Site) -> str:
    """A fragment is kept only where it selects the page, as in `#/pools/btc`."""
    fragment = fragment.partition(":~:")[0]
    selects = fragment[:1] in ("/", "!", site.path_in_fragment) and fragment[1:].strip("/")
    return fragment if selects else ""
