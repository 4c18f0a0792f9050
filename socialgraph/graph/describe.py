"""What a drawing says of each token, object and tie."""

from datetime import datetime

from bson import ObjectId

from socialgraph import reading, wording
from socialgraph.collection.ties import GRACE
from socialgraph.graph.drawing import MATCHED, RELATION_OF_DEPTH, Edge, Node
from socialgraph.graph.known import Known
from socialgraph.models.tie import HAND_OVER, MADE_AFTER_LAUNCH
from socialgraph.mongo import Doc
from socialgraph.templatetags.display import object_url, platform_label, token_url

_LATE = {HAND_OVER: "gained through a hand-over", MADE_AFTER_LAUNCH: "account made after the launch"}
_ORIGINAL = {"unavailable": "Unavailable", "capped": "Not followed: the chain reached the cap"}


def token(doc: Doc) -> Node:
    started = "Launched" if doc.get("launched_at") else "First seen"
    return Node(
        id=str(doc["_id"]),
        kind="token",
        label=reading.token_label(doc),
        where=doc["chain"],
        key=doc["address"],
        url=token_url(doc),
        facts=[("Address", doc["address"]), (started, _time(doc["started_at"]))],
    )


def stored(known: Known, id: ObjectId) -> Node:
    doc, counts, members = known.objects[id], known.counts(id), len(known.members(id))
    listed = counts["listed_count"]
    facts = {
        "Approved as one": members > 1 and wording.counted(members, doc["object"]),
        "Tokens": f"{listed:,} listed, {counts['token_count'] - listed:,} only quoted",
        "Name": doc.get("name"),
        "Subtype": doc.get("subtype"),
        "Key": doc["platform_key"],
        "Original": _ORIGINAL.get(doc.get("original") or ""),
        "Now": doc.get("unavailable") and wording.status(doc["unavailable"]["status"]),
        "Read": _time(doc["read_at"]),
    }
    return Node(
        id=str(id),
        kind=doc["object"],
        label=reading.object_label(doc),
        where=platform_label(doc["platform"]),
        key=doc["platform_key"],
        url=object_url(doc),
        facts=[(name, str(value)) for name, value in facts.items() if value],
        members=members,
    )


def tie(known: Known, ties: list[Doc]) -> Edge:
    """One edge for all that ties a token to a node."""
    first = ties[0]
    node = known.node_of(first["object_id"])
    notes = []
    if node in known.groups:
        members = (known.objects[id] for id in dict.fromkeys(each["object_id"] for each in ties))
        notes.append(
            "through " + ", ".join(f"{reading.object_label(m)} ({m['platform_key']})" for m in members)
        )
    relation = MATCHED
    if "link_depth" in first:
        relation = RELATION_OF_DEPTH[first["link_depth"]]
        if first["late"]:
            notes.append(_LATE[first["late"]])
        launched_at = known.tokens[first["token_id"]]["launched_at"]
        if launched_at and (after := first["observed_at"] - launched_at) > GRACE:
            notes.append(f"seen {wording.span(after)} after launch")
    return Edge(str(first["token_id"]), str(node), relation, first["entry_url"], "; ".join(notes))


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
