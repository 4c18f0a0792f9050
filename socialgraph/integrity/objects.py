"""Accounts, venues and contents: keys, references, numbers and counts."""

from collections.abc import Iterator

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.integrity.walking import existing
from socialgraph.models.metric_point import MetricPoint
from socialgraph.models.objects import Account, Content, Venue
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows

REFERENCES = {"creator_id": Account, "venue_id": Venue, "parent_content_id": Content}


def problems(kind: str, session: ClientSession, objects: dict[ObjectId, Doc]) -> Iterator[str]:
    counts, newest = counted(session, list(objects)), _newest_metrics(session, list(objects))
    present = {
        field: existing(session, model, (doc[field] for doc in objects.values() if doc.get(field)))
        for field, model in REFERENCES.items()
    }
    for id, doc in objects.items():
        faults = {
            "its platform_key is not text, or empty (R-7)": not (
                isinstance(doc["platform_key"], str) and doc["platform_key"]
            ),
            "an outbound URL is not a normal form (R-9)": not all(
                url.startswith(("http://", "https://")) for url in doc["outbound_urls"]
            ),
            "metrics_latest is not its newest metric point": (doc["metrics_latest"] or None)
            != newest.get(id),
            "no token links it": id not in counts,
            "its counts of tokens are wrong": id in counts
            and any(doc[name] != n for name, n in counts[id].items()),
            "it has a parent and also a reason for having none": doc.get("parent_content_id")
            and doc.get("original"),
            "it is its own parent (R-1)": doc.get("parent_content_id") == id,
        } | {
            f"its {field} names nothing": doc.get(field) and doc[field] not in present[field]
            for field in present
        }
        yield from (f"{kind} {id}: {fault}" for fault, found in faults.items() if found)


def counted(session: ClientSession, ids: list[ObjectId]) -> dict[ObjectId, Doc]:
    """`token_count` and `listed_count`, from the ties."""
    sums = {"token_count": {"$sum": 1}, "listed_count": {"$sum": {"$subtract": [1, "$link_depth"]}}}
    pipeline: list[Doc] = [{"$match": {"object_id": {"$in": ids}}}, {"$group": {"_id": "$object_id", **sums}}]
    return {row.pop("_id"): row for row in rows(Tie).aggregate(pipeline, session=session)}


def _newest_metrics(session: ClientSession, ids: list[ObjectId]) -> dict[ObjectId, Doc]:
    pipeline: list[Doc] = [
        {"$match": {"object_id": {"$in": ids}}},
        {"$sort": {"object_id": -1, "at": -1}},
        {"$group": {"_id": "$object_id", "metrics": {"$first": "$metrics"}}},
    ]
    return {row["_id"]: row["metrics"] for row in rows(MetricPoint).aggregate(pipeline, session=session)}
