"""A founder that collection could not read is linked by collecting the venue's URLs again."""

from collections import defaultdict
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from generators.contract.objects import Venue
from socialgraph.collection.recollecting import TOKENS_AT_ONCE, Selection, make_due
from socialgraph.models.tie import Tie
from socialgraph.models.token_link import TokenLink
from socialgraph.models.work_item import BACKLOG
from socialgraph.mongo import in_batches, in_transaction, now, rows
from socialgraph.refresh.reading import Reading


def recollect_for(readings: list[Reading]) -> None:
    for reading in readings:
        if isinstance(reading.answer, Venue) and reading.answer.creator and not reading.stored["creator_id"]:
            venue_id = reading.stored["_id"]
            with rows(Tie).find({"object_id": venue_id}, {"_id": False, "token_id": True}) as tied:
                for token_ids in in_batches((tie["token_id"] for tie in tied), TOKENS_AT_ONCE):
                    in_transaction(partial(_recollect, venue_id=venue_id, token_ids=token_ids))


def _recollect(session: ClientSession, venue_id: ObjectId, token_ids: list[ObjectId]) -> None:
    listing: defaultdict[str, list[ObjectId]] = defaultdict(list)
    for link in rows(TokenLink).find(
        {"token_id": {"$in": token_ids}, "object_id": venue_id}, session=session
    ):
        listing[link["entry_url"]].append(link["token_id"])
    for url, ids in listing.items():
        make_due(session, ids, Selection(url=url), BACKLOG, "refresh", fresh_from=now())
