"""A founder that collection could not read is linked by collecting the venue's URLs again."""

from collections import defaultdict
from functools import partial

from bson import ObjectId

from generators.contract.objects import Venue
from socialgraph.collection.recollecting import TOKENS_AT_ONCE, Selection, make_due
from socialgraph.models.tie import Tie
from socialgraph.models.token_link import TokenLink
from socialgraph.models.work_item import BACKLOG
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows
from socialgraph.refresh.reading import Reading


def recollect_for(readings: list[Reading]) -> None:
    """A stored founder is not enough: another token's look-up may have been the one to find it."""
    again = partial(make_due, priority=BACKLOG, asked_by="refresh", fresh_from=now())
    for reading in readings:
        if isinstance(reading.answer, Venue) and reading.answer.creator:
            with rows(Tie).find(
                {"object_id": reading.stored["_id"]}, {"_id": False, "token_id": True}
            ) as tied:
                for batch in in_batches((tie["token_id"] for tie in tied), TOKENS_AT_ONCE):
                    for url, token_ids in _without_founder(reading.stored, batch).items():
                        in_transaction(partial(again, token_ids=token_ids, selection=Selection(url=url)))


def _without_founder(venue: Doc, token_ids: list[ObjectId]) -> dict[str, list[ObjectId]]:
    """By listed URL, the tokens that it links to the venue and not to its founder."""
    linked: defaultdict[ObjectId, set[tuple[str, ObjectId]]] = defaultdict(set)
    query = {"token_id": {"$in": token_ids}, "object_id": {"$in": [venue["_id"], venue["creator_id"]]}}
    for link in rows(TokenLink).find(query):
        linked[link["object_id"]].add((link["entry_url"], link["token_id"]))
    lacking = defaultdict(list)
    for url, token_id in linked[venue["_id"]] - linked[venue["creator_id"]]:
        lacking[url].append(token_id)
    return lacking
