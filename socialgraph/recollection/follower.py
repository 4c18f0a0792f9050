from functools import partial

from socialgraph.changes import entries
from socialgraph.collection.recollecting import TOKENS_AT_ONCE
from socialgraph.models.job import OPEN, Job
from socialgraph.mongo import Doc, in_batches, in_transaction, rows
from socialgraph.recollection import progress


def follow(changes: list[Doc]) -> None:
    """A result need not name a job to end its wait: new URL rules can take a URL's target away."""
    token_ids = {result["token_id"] for result in entries(changes, "urls")}
    if token_ids and rows(Job).find_one({"state": {"$in": OPEN}}, {"_id": True}):
        for batch in in_batches(token_ids, TOKENS_AT_ONCE):
            in_transaction(partial(progress.settle, token_ids=batch))
