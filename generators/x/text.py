"""Brings X's raw text to the form that FxTwitter gives, which cannot be turned back."""

import html
import re
from collections.abc import Mapping

_SHORT_LINK = re.compile(r"https?://t\.co/[A-Za-z0-9]+")
_LEFT_OVER = re.compile(f" ?{_SHORT_LINK.pattern}")
_ADDED_BY_X = re.compile(r"http://x\.com/i/article/|https://(?:x|twitter)\.com/i/web/status/")
# Only what X escapes: a general unescape would also rewrite `&copy=1` in a link.
_ESCAPE = re.compile("&(?:#34|#39|lt|gt|amp);")


def is_short_link(url: str) -> bool:
    return bool(_SHORT_LINK.fullmatch(url))


def is_written(url: str) -> bool:
    """False for the links that X itself appends, to a post's own article or longer form."""
    return not _ADDED_BY_X.match(url)


def expand(text: str, links: Mapping[str, str]) -> str:
    """Write out each t.co link, and drop those that stand for attached media."""
    return _LEFT_OVER.sub("", _SHORT_LINK.sub(lambda short: links.get(short[0], short[0]), text))


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: html.unescape(escape[0]), text)
