"""A list with no header: on each line an address, perhaps after its chain, then its URLs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from socialgraph.intake.addresses import CHAINS, canonical_chain
from socialgraph.intake.checking import MAX_TEXTS
from socialgraph.intake.files.columns import ADDRESS_LIKE
from socialgraph.intake.files.fields import URL_START, split_urls
from socialgraph.intake.files.records import MAX_ROW, TOO_LONG, BadFile, Record

NO_HEADER = (
    "no column of addresses was found. Give the file a header line, such as "
    "chain,address,name,symbol,website,twitter, or start each line with an address followed only by URLs"
)

_URL = re.compile(URL_START, re.IGNORECASE)
_WORD = re.compile(r"""[\s,;|"]*([^\s,;|"]*)[\s,;|"]*""")
_QUOTES = re.compile(r'"(?=[,;\t]|\Z)|(?<=[,;\t])"')


def is_one(head: Sequence[str]) -> bool:
    """A table whose header we do not know must not have its names and prices taken for URLs."""
    listed = [urls for _, address, urls in map(_parts, head) if ADDRESS_LIKE.fullmatch(address)]
    return 2 * sum(all(map(_URL.match, urls)) for urls in listed) >= len(listed) > 0


def records(head: Sequence[str], rest: Iterable[str], sheet: str = "") -> Iterator[Record]:
    if "".join(head).strip() and not is_one(head):
        raise BadFile(NO_HEADER)
    held: Record | None = None
    listed: list[str] = []
    for number, line in enumerate(chain(head, rest), 1):
        on_chain, address, urls = _parts(line)
        if not address and held and len(listed) <= MAX_TEXTS:  # URLs on the lines below their address.
            listed += urls
        if not address or (not held and _is_title(address, urls)):
            continue
        if held:
            yield held
        listed = urls
        problem = TOO_LONG if len(line) > MAX_ROW else ""
        held = Record(number, ("chain", "address", "urls"), (on_chain, address, listed), problem, sheet)
    if held:
        yield held


def _is_title(address: str, urls: list[str]) -> bool:
    return not ADDRESS_LIKE.fullmatch(address) and not address[0].isdigit() and not any(map(_URL.match, urls))


def _parts(line: str) -> tuple[str, str, list[str]]:
    first, rest = _word(line)
    if first.startswith("#"):
        return "", "", []
    if _URL.match(first):
        return "", "", _urls(line)
    second, after = _word(rest)
    if not ADDRESS_LIKE.fullmatch(first) and ADDRESS_LIKE.fullmatch(second):
        # A word before the address is its chain only if we know it: it may as well be a name.
        known = canonical_chain(first[:100]) in CHAINS
        return (first, second, _urls(after)) if known else ("", f"{first} {second}", _urls(after))
    return "", first, _urls(rest)


def _word(text: str) -> tuple[str, str]:
    found = _WORD.match(text)
    assert found
    return found[1], text[found.end() :]


def _urls(text: str) -> list[str]:
    cells = _QUOTES.sub("", text.strip()).split("\t")
    return [url for cell in cells for url in split_urls(cell) if url.strip()]
