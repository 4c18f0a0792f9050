"""Making listed URLs due again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from bson import ObjectId
from pymongo import UpdateOne
from pymongo.client_session import ClientSession

from generators import router
from generators.contract.results import STATUSES
from socialgraph.collection import queue
from socialgraph.collection.shared_gate import probe_now
from socialgraph.models.token import Token
from socialgraph.models.work_item import BACKLOG, URGENT
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows

TOKENS_AT_ONCE = 500
FEW_TOKENS = 50


@dataclass(frozen=True)
class Selection:
    """Listed URLs, of which it `matches` those that have a target. Each part that is given narrows it."""

    token_ids: Sequence[ObjectId] | None = None
    statuses: Sequence[str] = ()
    platform: str | None = None
    source_types: Sequence[str] = ()
    # A whole cause, or its word before the colon.
    cause: str | None = None
    # The last attempt's time.
    since: datetime | None = None
    until: datetime | None = None
    # A normal form.
    url: str | None = None
    # As `router.shape` gives it.
    shape: str | None = None
    # Only those that are waiting in the queue now.
    due: bool = False

    def matches(self, url: Doc) -> bool:
        return bool(url["url"] and url["target"]) and self.describes(url)

    def describes(self, url: Doc) -> bool:
        """Whether it has a target or not."""
        tried, cause = url.get("last_attempt_at"), url["cause"] or ""
        return bool(
            (not self.statuses or url["status"] in self.statuses)
            and (not self.source_types or url["source_type"] in self.source_types)
            and self.platform in (None, url["platform"])
            and self.url in (None, url["url"])
            and self.cause in (None, cause, cause.partition(":")[0])
            and (self.since is None or (tried and tried >= self.since))
            and (self.until is None or (tried and tried < self.until))
            and (not self.due or ("awaits" in url and url["next_attempt_at"] <= now()))
            and (self.shape is None or (url["url"] and router.shape(url["url"]) == self.shape))
        )

    def query(self) -> Doc:
        """The tokens that may hold such a URL, by an index."""
        if self.token_ids is not None:
            return {"_id": {"$in": list(self.token_ids)}}
        narrow: Doc = {"status": {"$in": list(self.statuses or STATUSES)}}
        if self.platform:
            narrow["platform"] = self.platform
        if self.source_types:
            narrow["source_type"] = {"$in": list(self.source_types)}
        return {"social_urls": {"$elemMatch": narrow}}

    def token_batches(self) -> Iterator[list[ObjectId]]:
        with rows(Token).find(self.query(), {"_id": True}, batch_size=10 * TOKENS_AT_ONCE) as found:
            yield from in_batches((token["_id"] for token in found), TOKENS_AT_ONCE)


def recollect(selection: Selection, asked_by: str) -> int:
    """Make the URLs due now, with no reuse of earlier look-ups. Returns how many."""
    asked_at, count = now(), 0
    for ids in selection.token_batches():
        priority = URGENT if not count and len(ids) <= FEW_TOKENS else BACKLOG
        count += in_transaction(
            partial(
                make_due,
                token_ids=ids,
                selection=selection,
                priority=priority,
                asked_by=asked_by,
                fresh_from=asked_at,
            )
        )
    probe_now()
    return count


def make_due(
    session: ClientSession,
    token_ids: list[ObjectId],
    selection: Selection,
    priority: int,
    asked_by: str,
    fresh_from: datetime | None,
    job_id: ObjectId | None = None,
) -> int:
    """Their statuses stay until a new result is stored. No look-up from before `fresh_from` is reused."""
    at, updates = now(), []
    urls: list[Doc] = []
    for token in rows(Token).find({"_id": {"$in": token_ids}}, {"social_urls": True}, session=session):
        changed = {
            f"social_urls.{place}": url
            | {"awaits": url["target"], "next_attempt_at": at}
            | ({"job_id": job_id} if job_id else {})
            for place, url in enumerate(token["social_urls"])
            if selection.matches(url)
        }
        if changed:
            updates.append(UpdateOne({"_id": token["_id"]}, {"$set": changed}))
            urls += changed.values()
    if updates:
        queue.enqueue(session, urls, priority, asked_by, fresh_from)
        rows(Token).bulk_write(updates, ordered=False, session=session)
    return len(urls)
