"""Outside text on its way into an object."""

import re
from collections.abc import Iterable

from generators.normaliser import normalise

MAX_TEXT = 50_000
MAX_OUTBOUND_URLS = 100

_IN_LINK = r"[^\s<>\"\[\]()`“”，。、；！？（）「」【】]"
# Brackets belong to a link only in pairs: a lone one is the sentence's, or Markdown's.
_LINK = re.compile(rf"https?://(?:{_IN_LINK}++|\({_IN_LINK}*+\))++", re.IGNORECASE)


def tidy(text: str | None) -> str | None:
    """Blank text is null, so that providers which spell "none" differently agree."""
    return (text.replace("\x00", "").strip()[:MAX_TEXT] or None) if text else None


def links_in(text: str | None) -> list[str]:
    """The URLs written out in running text, without the punctuation that follows them."""
    return [link.rstrip(".,;:!?'*") for link in _LINK.findall(text or "")]


def normal_forms(texts: Iterable[str | None]) -> tuple[str, ...]:
    normal = (normalise(text) for text in texts if text)
    return tuple(dict.fromkeys(url for url in normal if url))[:MAX_OUTBOUND_URLS]
