"""A listed URL's entries in the ledger."""

from collections.abc import Iterator

from generators import router
from socialgraph.collection.queue import target_id
from socialgraph.export.catalogue import columns_of
from socialgraph.models.attempt import Attempt
from socialgraph.mongo import Doc, rows

MOST = 50
COLUMNS = columns_of(Attempt)


def attempts_of(url: Doc, limit: int = 0) -> Iterator[Doc]:
    """Newest first. They are those of its target, and of where a short link leads, whoever listed it."""
    onward = router.classify(url["leads_to"]).target if url.get("leads_to") else None
    targets = [url["target"], *([target_id(onward)] if onward else [])]
    query = {"target": {"$in": targets}}
    return rows(Attempt).find(query, sort=[("at", -1)], limit=limit, hint="attempt_history")
