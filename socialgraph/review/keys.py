"""Titles as they are compared, and the ids of candidates."""

from hashlib import blake2b

import regex
from bson import ObjectId

from socialgraph.folding import fold
from socialgraph.mongo import Doc

TITLE_FIELDS = ("name", "title", "text")

# The second half is letters and symbols that draw nothing, which people use for a blank name.
_DROPPED = regex.compile(
    r"[^\p{L}\p{M}\p{N}\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}]+"
    r"|[\p{Default_Ignorable_Code_Point}\u2800]+"
)
_DROPPED_ASCII = bytes(code for code in range(128) if not chr(code).isalnum())


def title_of(stored: Doc) -> str:
    return next(filter(None, map(stored.get, TITLE_FIELDS)), "")


def title_key(title: str) -> tuple[str, str]:
    """The letters, digits and emoji alone, and the same with the punctuation and word breaks."""
    spelling = fold(title)
    if spelling.isascii():  # Most are, and this is many times quicker.
        return spelling.encode().translate(None, _DROPPED_ASCII).decode(), spelling
    return _DROPPED.sub("", spelling), spelling


def title_id(kind: str, platform: str, key: str) -> ObjectId:
    return ObjectId(_hash(f"title {kind} {platform} {key}", 12))


def name_id(target: str) -> ObjectId:
    return ObjectId(_hash(f"name {target}", 12))


def title_row(stored: Doc) -> Doc | None:
    """The object's `Title`. An empty key matches nothing, so it has none."""
    key, spelling = title_key(title_of(stored))
    if not key:
        return None
    return {
        "_id": stored["_id"],
        "candidate_id": title_id(stored["object"], stored["platform"], key),
        "object": stored["object"],
        "spelling": int.from_bytes(_hash(spelling, 7)),
    }


def _hash(text: str, size: int) -> bytes:
    return blake2b(text.encode(), digest_size=size).digest()
