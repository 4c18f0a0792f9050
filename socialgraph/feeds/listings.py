"""Resolves rows to tokens and stores the listings against them, in one transaction."""

from collections import Counter
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2b

import orjson
from bson import ObjectId
from pymongo import UpdateMany, UpdateOne
from pymongo.client_session import ClientSession

from socialgraph.feeds.feed import Row
from socialgraph.feeds.merging import merged
from socialgraph.feeds.sources import origin_name
from socialgraph.intake.listing import ListedText, NewToken, Origin
from socialgraph.intake.store import add_within
from socialgraph.models.feed import Listing
from socialgraph.mongo import Doc, in_transaction, now, rows

# Puts a new token's detail call ahead of those left from seeding.
FRONT_OF_LINE = datetime(2000, 1, 1, tzinfo=UTC)


def store(source: Doc, run_id: ObjectId, started_at: datetime, batch: list[Row]) -> Counter[str]:
    """`batch` has distinct dedup keys."""
    return in_transaction(partial(_store, source=source, run_id=run_id, started_at=started_at, batch=batch))


def close_unseen(source: Doc, run_id: ObjectId) -> int:
    unseen = {"source_id": source["_id"], "closed_at": None, "run_id": {"$ne": run_id}}
    closing = {"$set": {"closed_at": now()}, "$unset": {"detail_due_at": True}}
    return rows(Listing).update_many(unseen, closing).modified_count


def token_in(listing: Doc, chain: str, address: str) -> NewToken:
    urls = tuple(ListedText(*url) for url in listing["urls"])
    return NewToken(chain, address, listing["name"], listing["symbol"], urls, listing["launched_at"])


def _store(
    session: ClientSession, source: Doc, run_id: ObjectId, started_at: datetime, batch: list[Row]
) -> Counter[str]:
    at, seeding = now(), source["last_success_at"] is None
    mine = {"source_id": source["_id"], "dedup_key": {"$in": [row.dedup_key for row in batch]}}
    found = rows(Listing).find(mine, session=session, batch_size=len(batch) + 1)
    stored = {listing["dedup_key"]: listing for listing in found}
    seen = {"last_seen_at": at, "run_id": run_id, "closed_at": None}
    counts: Counter[str] = Counter()
    same = []
    news: dict[bool, list[tuple[Row, Doc]]] = {False: [], True: []}
    for row in batch:
        old = stored.get(row.dedup_key, {})
        row = row._replace(token=_with_what_was_known(row, old))
        values = _values(row.token) | {"links_read": not row.partial or old.get("links_read", False)}
        if row.detail_key and (row.detail_key != old.get("detail_key") or old["closed_at"]):
            values |= {"detail_key": row.detail_key, "detail_due_at": at if seeding else FRONT_OF_LINE}
        counts["reopened"] += bool(old.get("closed_at"))
        if not old:
            values |= {"seeding": seeding, "first_seen_at": at, "changed_at": None}
            counts["new_listings"] += 1
        elif values["hash"] != old["hash"]:
            values["changed_at"] = at if old["links_read"] else None
            counts["changed"] += 1
        elif values["links_read"] == old["links_read"] and "detail_key" not in values:
            same.append(old["_id"])
            continue
        # The first links of a seeded listing are seeding too, however late they are read.
        news[seeding or bool(old and old["seeding"] and not old["links_read"])].append((row, values))
    writes: list[UpdateOne | UpdateMany] = [UpdateMany({"_id": {"$in": same}}, {"$set": seen})]
    for quiet, group in news.items():
        origin = Origin(origin_name(source), seeding=quiet, complete=True, seen_at=started_at)
        answers = add_within(session, [row.token for row, _ in group], origin) if group else []
        for (row, values), added in zip(group, answers, strict=True):
            counts["new_tokens"] += added.outcome == "created"
            counts["refused"] += added.outcome == "refused"
            update = {"$set": values | seen | {"token_id": added.token_id}}
            writes.append(UpdateOne({**mine, "dedup_key": row.dedup_key}, update, upsert=True))
    rows(Listing).bulk_write(writes, ordered=False, session=session)
    return counts


def _with_what_was_known(row: Row, old: Doc) -> NewToken:
    if not old:
        return row.token
    known = token_in(old, row.token.chain, row.token.address)
    return merged(row.token, known if row.partial else known._replace(urls=()))


def _values(token: NewToken) -> Doc:
    """Neither the order of links nor a time's fraction of a second is a change."""
    urls = [list(url) for url in token.urls]
    launch = token.launched_at and int(token.launched_at.timestamp())
    hashed = orjson.dumps([token.name, token.symbol, launch, sorted(urls, key=str)])
    values = {"name": token.name, "symbol": token.symbol, "launched_at": token.launched_at, "urls": urls}
    return values | {"hash": blake2b(hashed, digest_size=12).hexdigest()}
