"""Text as it is compared in searches."""

import re
from unicodedata import normalize

MAX_TERMS = 6
MAX_TERM_LENGTH = 48

_INVISIBLE = re.compile("[\x00-\x08\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")


def fold(text: str) -> str:
    """Without differences of case, width or spacing."""
    return " ".join(_INVISIBLE.sub("", normalize("NFKC", text)).casefold().split())


def search_terms(name: str, symbol: str) -> list[str]:
    """The symbol, and the name from each word on, so that a prefix search finds words inside a name."""
    words = fold(name).split()
    tails = (" ".join(words[start:]) for start in range(min(len(words), MAX_TERMS)))
    terms = (term[:MAX_TERM_LENGTH] for term in (fold(symbol).lstrip("$"), *tails))
    return list(dict.fromkeys(filter(None, terms)))
