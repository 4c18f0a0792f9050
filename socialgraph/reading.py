"""Loading tokens and objects by id, and what to call them."""

from collections import defaultdict
from collections.abc import Iterable

from bson import ObjectId

from socialgraph.models.objects import MODEL_OF
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, among, rows

LABEL_LENGTH = 80
TOKEN_BRIEF = dict.fromkeys(
    ("chain", "address", "name", "symbol", "launched_at", "first_seen_at", "started_at"), True
)


def tokens_by_id(ids: Iterable[ObjectId], fields: Doc | None = TOKEN_BRIEF) -> dict[ObjectId, Doc]:
    wanted = list(ids)
    return {doc["_id"]: doc for doc in rows(Token).find({"_id": among(wanted)}, fields)} if wanted else {}


def objects_by_id(refs: Iterable[Doc], fields: Doc | None = None) -> dict[ObjectId, Doc]:
    """`refs` have `object` and `object_id`, as links and ties do. Each result gains its kind as `object`."""
    ids: defaultdict[str, set[ObjectId]] = defaultdict(set)
    for ref in refs:
        ids[ref["object"]].add(ref["object_id"])
    return {
        doc["_id"]: doc | {"object": kind}
        for kind, wanted in ids.items()
        for doc in rows(MODEL_OF[kind]).find({"_id": among(wanted)}, fields)
    }


def token_label(token: Doc) -> str:
    name, symbol = _short(token["name"]), _short(token["symbol"], 20)
    return f"{name} ({symbol})" if name and symbol else name or symbol or f"{token['address'][:10]}…"


def current_handle(stored: Doc) -> str | None:
    handles = stored.get("handles")
    return handles[-1]["handle"] if handles else stored.get("handle")


def object_label(stored: Doc) -> str:
    handle = current_handle(stored)
    if stored["object"] == "account" and handle:
        return f"@{handle}"
    words = (stored.get("name"), stored.get("title"), handle, stored.get("text"), stored["platform_key"])
    return _short(next(filter(None, words)))


def _short(text: str, length: int = LABEL_LENGTH) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else f"{line[: length - 1]}…"
