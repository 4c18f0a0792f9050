"""Outside text on its way into an object."""

import re
from collections.abc import Iterable

from generators.normaliser import normalise

MAX_TEXT = 50_000
MAX_OUTBOUND_URLS = 100

_LINK = re.compile(r"https?://[^\s<>\"\[\]]+", re.IGNORECASE)


def tidy(text: str | None) -> str | None:
    """Blank text is null, so that providers which spell "none" differently agree."""
    return (text.replace("\x00", "").strip()[:MAX_TEXT] or None) if text else None


def links_in(text: str | None) -> list[str]:
    """The URLs written out in running text, without the punctuation that follows them."""
    links = (link.rstrip(".,;:!?'*") for link in _LINK.findall(text or ""))
    return [link if "(" in link else link.rstrip(")") for link in links]


def normal_forms(texts: Iterable[str | None]) -> tuple[str, ...]:
    normal = (normalise(text) for text in texts if text)
    return tuple(dict.fromkeys(url for url in normal if url))[:MAX_OUTBOUND_URLS]
