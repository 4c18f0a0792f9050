"""Loose fields from any origin become a `NewToken` here, or are refused with a reason."""

import re
from collections.abc import Iterable

from socialgraph.intake.addresses import BadAddress, canonical_address, canonical_chain
from socialgraph.intake.listing import ListedText, NewToken
from socialgraph.intake.times import BadTime, launch_time

MAX_CHAIN = 100
MAX_NAME = 1000
MAX_URL_LENGTH = 8192
# Before repeats are dropped. `drafting.MAX_URLS` limits the distinct ones.
MAX_TEXTS = 1000

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class BadToken(ValueError):
    """Its message is a reason fit to show."""


def checked_token(
    chain: object,
    address: object,
    name: object = None,
    symbol: object = None,
    urls: Iterable[ListedText | str] = (),
    launched_at: object = None,
    date_order: str = "",
    zone: str = "",
) -> NewToken:
    """Raises `BadToken`. Texts stay as typed; a blank one is no text."""
    if not (known_as := canonical_chain(_text("the chain", chain, MAX_CHAIN))):
        raise BadToken("the chain is missing")
    texts = dict.fromkeys(ListedText(url) if isinstance(url, str) else url for url in urls)
    if len(texts) > MAX_TEXTS:
        raise BadToken(f"it lists more than {MAX_TEXTS:,} URLs")
    try:
        canonical = canonical_address(known_as, _text("the address", address, MAX_URL_LENGTH))
        launch = launch_time(launched_at, date_order, zone)
    except (BadAddress, BadTime) as error:
        raise BadToken(str(error)) from None
    return NewToken(
        known_as,
        canonical,
        _text("the name", name, MAX_NAME),
        _text("the symbol", symbol, MAX_NAME),
        tuple(text for text in texts if _text("a URL", text.raw, MAX_URL_LENGTH).strip()),
        launch,
    )


def _text(what: str, value: object, limit: int) -> str:
    if value is None:
        return ""
    if isinstance(value, list | dict):
        raise BadToken(f"{what} must be text, not a list or an object")
    text = str(value)
    if len(text) > limit:
        raise BadToken(f"{what} is longer than {limit:,} characters")
    if not text.isprintable() and (found := _UNSTORABLE.search(text)):
        if found[0] == "\0":
            raise BadToken(f"{what} holds a NUL character")
        raise BadToken(f"{what} is not valid UTF-8 text: save the file as UTF-8, or name its encoding")
    return text
