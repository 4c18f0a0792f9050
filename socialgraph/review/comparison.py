"""A candidate's members side by side, a screenful at a time."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from bson import ObjectId

from socialgraph.models.decision import DIFFERENT, SAME, UNSURE
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id, tokens_by_id
from socialgraph.review import keys
from socialgraph.review.standing import Standing

# One for each digit key.
SHOWN = 9
TOKENS_SHOWN = 5
URLS_SHOWN = 5

# label, how a cell is drawn, and its value
_ROWS: tuple[tuple[str, str, Callable[[Doc], Any]], ...] = (
    ("Title", "text", keys.title_of),
    ("Key", "code", lambda m: m["platform_key"]),
    ("Kind", "kind", lambda m: (m["platform"], m.get("subtype") or m["object"])),
    ("Handles", "handles", lambda m: m.get("handles")),
    ("About", "text", lambda m: m.get("bio") or m.get("description") or (m.get("title") and m.get("text"))),
    ("Author", "object", lambda m: m["creator"]),
    ("Made", "time", lambda m: m.get("created_at") or m.get("published_at")),
    ("Address", "url", lambda m: m["url"]),
    ("Points to", "urls", lambda m: m["outbound"]),
    ("Numbers", "numbers", lambda m: {k: v for k, v in (m["metrics_latest"] or {}).items() if v is not None}),
    ("Now", "status", lambda m: (m["unavailable"] or {}).get("status")),
)


@dataclass(frozen=True)
class Row:
    label: str
    style: str
    cells: list[Any]
    differs: bool


def screenful(
    candidate: Doc, refs: list[Doc], standing: Standing, start: int, pinned: ObjectId | None
) -> tuple[list[Doc], int]:
    """The members to show, and where the next screenful starts. New ones and those with evidence lead."""
    leads = set(candidate["leads"])
    kept = [ref for ref in refs if ref["object_id"] == pinned]
    others = sorted(
        (ref for ref in refs if ref["object_id"] != pinned),
        key=lambda ref: (
            bool(standing.marks[standing.unit(ref["object_id"])]),
            ref["object_id"] not in leads,
        ),
    )
    end = start + SHOWN - len(kept)
    return kept + others[start:end], end if end < len(others) else 0


def columns(
    refs: list[Doc], target: str | None, standing: Standing, listers: Collection[ObjectId]
) -> list[Doc]:
    """The objects, each with its `creator`, `tokens`, `outbound` URLs and what has been `said` of it."""
    objects = objects_by_id(refs)
    members = [objects[ref["object_id"]] for ref in refs]
    creators = objects_by_id(
        {"object": "account", "object_id": m["creator_id"]} for m in members if m.get("creator_id")
    )
    ties = _first_ties(list(objects))
    tokens = tokens_by_id(tie["token_id"] for tie in ties)
    # A token among one member's first may be far down another's list.
    pairs = {"token_id": {"$in": [*tokens, *listers]}, "object_id": {"$in": list(objects)}}
    uses = Counter(tie["token_id"] for tie in rows(Tie).find(pairs, hint="tie_identity"))
    urls = Counter(url for member in members for url in member["outbound_urls"])
    decided = bool(standing.said(standing.ids, target, SAME, DIFFERENT, UNSURE))
    for member in members:
        member["id"] = member["_id"]
        member["creator"] = creators.get(member["creator_id"]) if member.get("creator_id") else None
        member["tokens"] = [
            tokens[id]
            | {"quoted": tie["link_depth"] > 0, "shared": id in listers if target else uses[id] > 1}
            for tie in ties
            if tie["object_id"] == member["_id"] and (id := tie["token_id"])
        ]
        outbound = sorted(member["outbound_urls"], key=lambda url: (-urls[url], url))[:URLS_SHOWN]
        member["outbound"] = [{"url": url, "shared": urls[url] > 1} for url in outbound]
        said = {mark["verdict"] for mark in standing.said([member["_id"]], target, SAME, DIFFERENT, UNSURE)}
        member["said"], member["new"] = sorted(said), decided and not said
        unit = standing.unit(member["_id"])
        member["one_with"] = [
            number
            for number, other in enumerate(members, 1)
            if other is not member and standing.unit(other["_id"]) == unit
        ]
    return members


def table(members: list[Doc]) -> list[Row]:
    """Leaves out the rows that are empty for all."""
    filled = ((label, style, list(map(value, members))) for label, style, value in _ROWS)
    return [
        Row(label, style, cells, any(cell != cells[0] for cell in cells))
        for label, style, cells in filled
        if any(cells)
    ]


def _first_ties(ids: list[ObjectId]) -> list[Doc]:
    def first(id: ObjectId) -> list[Doc]:
        order = {"link_depth": 1, "started_at": 1, "token_id": 1}
        return [{"$match": {"object_id": id}}, {"$sort": order}, {"$limit": TOKENS_SHOWN}]

    more = ({"$unionWith": {"coll": Tie._meta.db_table, "pipeline": first(id)}} for id in ids[1:])
    return list(rows(Tie).aggregate([*first(ids[0]), *more])) if ids else []
