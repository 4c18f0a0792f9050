"""Mend the slips of pasted text that have one clear reading. Anything else is left as it is, to fail."""

import re
from collections.abc import Callable

_CLEAN = re.compile(r"https?://[a-z0-9-]+\.[!-\[\]-~]+")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_JSON_ESCAPE = re.compile(r"(?<!\\)\\+u00(26|27|3[cde])", re.IGNORECASE)
_ESCAPED_SPACE = re.compile(r"(?<!\\)\\+[trn](?![a-z0-9])")
# Joiners are part of some emoji and scripts, so they go only from the ends.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ENDS = " \u200c\u200d\ufe0f"
_WRAPPERS = {"<>", '""', "''", "()", "[]", "“”"}

# Misspelt ones too, such as `htpps:/` and `https//`.
_SCHEME = re.compile(
    r"(h{1,2}t{1,3}p{1,2}s?|h[a-z]{1,3}p[a-z]?s)(?:: ?/+|//+|:(?= ))(?: |%20)*", re.IGNORECASE
)
_OTHER_SCHEME = re.compile(r"[a-z][a-z0-9+-]*:(?! )", re.IGNORECASE)
# With no dot or slash in it, what stands before a scheme cannot be the start of another URL.
_STRAY_START = re.compile(r"[^./?#]*?(?=https?(?::/|//))", re.IGNORECASE)
_AUTHORITY = re.compile(r"[^/?#\\]*")
_FINISHED = re.compile(r"(?:/|/[0-9]{15,20}|\.html?)\Z")


def repair(text: str, is_tracking: Callable[[str, str], bool]) -> str | None:
    """Text that starts with one http(s) scheme, or None. `is_tracking` takes a host and a parameter."""
    if _CLEAN.fullmatch(text):
        return undouble(text)
    if _CONTROL.search(text):
        return None
    text = _JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text).replace("\\/", "/")
    text = " ".join(_INVISIBLE.sub("", _ESCAPED_SPACE.sub(" ", text)).split()).strip(_ENDS)
    if text[:1] + text[-1:] in _WRAPPERS:
        text = text[1:-1].strip()
    scheme, rest = _last_scheme(undouble(text))
    rest = _without_trailing_words(rest, is_tracking)
    authority = _authority(rest)
    # `@name.io` is a handle and `name@mail.com` an address; neither is a site.
    if " " in authority or authority.startswith(("@", "mailto:")) or (scheme is None and "@" in authority):
        return None
    return f"{scheme or 'https'}://{rest}" if authority else None


def undouble(text: str) -> str:
    """One copy of a URL that was pasted twice."""
    half = len(text) // 2
    return text[:half] if text.startswith("http", half) and text[:half] == text[half:] else text


def _last_scheme(text: str) -> tuple[str | None, str]:
    """Forms put `https://` before whatever is pasted, so the innermost scheme is the real one."""
    if _OTHER_SCHEME.match(text) and not _SCHEME.match(text):
        return None, ""
    scheme, start = None, 0
    while True:
        found = _SCHEME.match(text, start)
        if not found and (stray := _STRAY_START.match(text, start)):
            found = _SCHEME.match(text, stray.end())
        if not found:
            return scheme, text[start:].removeprefix("//")
        scheme, start = "http" if found[1].lower() == "http" else "https", found.end()


def _authority(rest: str) -> str:
    found = _AUTHORITY.match(rest)
    return found[0] if found else ""


def _without_trailing_words(rest: str, is_tracking: Callable[[str, str], bool]) -> str:
    """Cut at a space only where the URL has plainly ended: `x.com/Pepe Tracker` is not `x.com/Pepe`."""
    head, space, words = rest.partition(" ")
    if not space:
        return rest
    if "#" in head or _SCHEME.match(words):
        return head
    if "?" not in head:
        return head if _FINISHED.search(head) else rest
    last_parameter = head.partition("?")[2].rpartition("&")[2].partition("=")[0]
    return head if is_tracking(_authority(head).lower(), last_parameter) else rest
