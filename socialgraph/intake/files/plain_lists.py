"""A list with no header: on each line an address, perhaps after its chain, then its URLs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from socialgraph.intake.addresses import CHAINS, ROUNDED, canonical_chain
from socialgraph.intake.checking import MAX_TEXTS
from socialgraph.intake.files.columns import ADDRESS_LIKE
from socialgraph.intake.files.fields import URL_START, split_urls
from socialgraph.intake.files.records import MAX_ROW, TOO_LONG, BadFile, Record

NO_HEADER = (
    "no column of addresses was found. Give the file a header line, such as "
    "chain,address,name,symbol,website,twitter, or start each line with an address followed only by URLs"
)

_URL = re.compile(URL_START, re.IGNORECASE)
_WORD = re.compile(r"""[\s,;|"]*([^\s,;|"]*)[\s,;|"]*(?:[-–—:]\s+)?""")
_QUOTES = re.compile(r'"(?=[,;\t]|\Z)|(?<=[,;\t])"')
_BULLET = re.compile(r"\s*(?:[-–*•]|\d{1,7}[.)])\s")
_ROW_NUMBER = re.compile(r'[\s"]*(\d{1,7})[\s,;|"]')
_ANOTHER = re.compile(rf"(?:\A|[\s,;|])(?:{ADDRESS_LIKE.pattern})(?![^\s,;|])")
_ONE_A_LINE = "an address stands among the URLs: start a line with each address"


def is_one(head: Sequence[str]) -> bool:
    """A table whose header we do not know must not have its names and prices taken for URLs."""
    marker = _marker(head)
    listed = [
        urls
        for _, address, urls in (_parts(line, marker) for line in head)
        if ADDRESS_LIKE.fullmatch(address) or ROUNDED.fullmatch(address)
    ]
    return 2 * sum(all(map(_URL.match, urls)) for urls in listed) >= len(listed) > 0


def records(head: Sequence[str], rest: Iterable[str], sheet: str = "") -> Iterator[Record]:
    if "".join(head).strip() and not is_one(head):
        raise BadFile(NO_HEADER)
    marker = _marker(head)
    held: Record | None = None
    listed: list[str] = []
    for number, line in enumerate(chain(head, rest), 1):
        on_chain, address, urls = _parts(line, marker)
        problem = TOO_LONG if len(line) > MAX_ROW else _ONE_A_LINE if _ANOTHER.search(" ".join(urls)) else ""
        if not address and not problem:
            if len(listed) <= MAX_TEXTS:  # URLs on the lines below their address.
                listed += urls
        elif held or not address or not _is_title(address, urls):
            if held:
                yield held
            listed = urls
            held = Record(number, ("chain", "address", "urls"), (on_chain, address, listed), problem, sheet)
    if held:
        yield held


def _marker(head: Sequence[str]) -> re.Pattern[str]:
    """What may stand before a line's content. Numbers that count up are no chain ids."""
    numbers = [int(found[1]) for line in head if (found := _ROW_NUMBER.match(line))]
    counting = sum(after == before + 1 for before, after in pairwise(numbers))
    return _ROW_NUMBER if counting and 2 * counting >= len(numbers) else _BULLET


def _is_title(address: str, urls: list[str]) -> bool:
    return not ADDRESS_LIKE.fullmatch(address) and not address[0].isdigit() and not any(map(_URL.match, urls))


def _parts(line: str, marker: re.Pattern[str]) -> tuple[str, str, list[str]]:
    if marked := marker.match(line):
        line = line[marked.end() :]
    first, rest = _word(line)
    if first.startswith("#"):
        return "", "", []
    if _URL.match(first):
        return "", "", _urls(line)
    if not ADDRESS_LIKE.fullmatch(first):
        second, after = _word(rest)
        if ADDRESS_LIKE.fullmatch(second):
            # A word before the address is its chain only if we know it: it may as well be a name.
            known = canonical_chain(first[:100]) in CHAINS
            return (first, second, _urls(after)) if known else ("", f"{first} {second}", _urls(after))
    return "", first, _urls(rest)


def _word(text: str) -> tuple[str, str]:
    found = _WORD.match(text)
    assert found
    return found[1].removesuffix(":"), text[found.end() :]


def _urls(text: str) -> list[str]:
    text = text.strip()
    cells = (_QUOTES.sub("", text) if '"' in text else text).split("\t")
    return [url for cell in cells for url in split_urls(cell) if url.strip()]
