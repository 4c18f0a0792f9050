"""The line of listings that wait for a detail call."""

from collections import defaultdict
from datetime import timedelta

from socialgraph.collection.budget import day_row
from socialgraph.feeds.entries import storable
from socialgraph.feeds.feed import Row
from socialgraph.feeds.listings import token_in
from socialgraph.intake.listing import ListedText
from socialgraph.models.feed import Listing
from socialgraph.models.provider_state import ProviderDay
from socialgraph.mongo import Doc, now, rows
from socialgraph.reading import tokens_by_id

READ_AGAIN_AFTER = timedelta(days=30)
# One key can serve a token on each of many chains.
LISTINGS_A_KEY = 10


def calls_today(provider: str) -> int:
    day = rows(ProviderDay).find_one({"_id": day_row(provider)["_id"]})
    return int(day["calls"]) if day else 0


def due(source: Doc, calls: int) -> dict[str, list[Doc]]:
    """The front of the line, by detail key."""
    line = rows(Listing).find({"source_id": source["_id"], "detail_due_at": {"$lte": now()}})
    found = defaultdict(list)
    for listing in line.sort([("detail_due_at", 1), ("detail_key", 1)]).limit(calls * LISTINGS_A_KEY):
        found[listing["detail_key"]].append(listing)
    return found


def completed(listings: list[Doc], links: list[ListedText]) -> list[Row]:
    tokens = tokens_by_id(listing["token_id"] for listing in listings)
    pairs = ((listing, tokens[listing["token_id"]]) for listing in listings)
    urls = storable(links)
    return [Row(token_in(each, t["chain"], t["address"])._replace(urls=urls)) for each, t in pairs]


def put_back(listings: list[Doc], *, read: bool) -> None:
    """One that could not be read goes behind its peers, so that it never blocks the line."""
    place = now() + READ_AGAIN_AFTER if read else listings[0]["detail_due_at"] + timedelta(seconds=1)
    ids = [listing["_id"] for listing in listings]
    rows(Listing).update_many({"_id": {"$in": ids}}, {"$set": {"detail_due_at": place}})
