"""Tokens and graphs stored through the real intake and writer, with no provider in between.

token = add_token("Acme", ["https://x.com/acme"], launched_at=day(3))
resolve("https://x.com/acme", chain(Bundle(creator=account("11", "acme"))))
"""

import asyncio
from datetime import UTC, datetime, timedelta
from itertools import count

from bson import ObjectId

from generators import router
from generators.contract.graph import Graph
from generators.contract.objects import Account, Content, Venue
from generators.contract.results import Found
from generators.transport.meter import Meter
from socialgraph import changes
from socialgraph.collection import outcome, queue
from socialgraph.collection.collector import Collector
from socialgraph.collection.storing import Store, Summary
from socialgraph.intake.listing import ListedText, NewToken, Origin
from socialgraph.intake.store import add_tokens
from socialgraph.models.token import Token
from socialgraph.models.work_item import WorkItem
from socialgraph.mongo import now, rows

PERSON = Origin("person:test")
_addresses = count(1)


def day(number):
    return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=number)


def _common(platform, key):
    url = f"https://example.com/{platform}/{key}"
    return {"platform": platform, "platform_key": key, "url": url, "outbound_urls": (), "data": {}}


def account(key, handle=None, platform="x", **fields):
    plain = {"name": f"Account {key}", "bio": None, "created_at": day(-100), "private": False}
    plain |= {"handle": handle or f"user{key}", "metrics": {"followers": 10}}
    return Account(**_common(platform, key) | plain | fields)


def venue(key, platform="x", **fields):
    plain = {"subtype": "community", "handle": None, "title": f"Venue {key}", "description": None}
    return Venue(**_common(platform, key) | plain | {"created_at": day(-100), "metrics": {}} | fields)


def content(key, platform="x", **fields):
    plain = {"subtype": "tweet", "title": None, "text": f"Post {key}", "published_at": day(-1)}
    return Content(**_common(platform, key) | plain | {"metrics": {"likes": 1}} | fields)


def new_token(name="Acme", urls=(), launched_at=None, address=None, chain="base"):
    address = address or f"0x{next(_addresses):040x}"
    return NewToken(chain, address, name, name[:4].upper(), tuple(map(ListedText, urls)), launched_at)


def add_token(name="Acme", urls=(), launched_at=None, origin=PERSON, **identity):
    """Returns the token's id."""
    return add_tokens([new_token(name, urls, launched_at, **identity)], origin)[0].token_id


def token(token_id):
    return rows(Token).find_one({"_id": token_id})


def leased_outcome(owner, url, result, at=None):
    target = queue.target_id(router.classify(url).target)
    item = rows(WorkItem).find_one_and_update({"_id": target}, {"$set": {"owner": owner}})
    assert item and "due_at" in item, f"nothing awaits {target}"
    result = Found(result, attempted=True) if isinstance(result, Graph) else result
    return outcome.of_result(item, result, at or now(), Meter(calls=1), "test")


def resolve(url, result, at=None, follow=True):
    """Give every listed URL that awaits this URL's target a graph, or another result."""
    owner = ObjectId()
    outcomes = [leased_outcome(owner, url, result, at)]
    while outcomes:
        outcomes = Store(owner, Summary())(outcomes)
    if follow:
        changes.catch_up_all()


def collect(config):
    """Run the real collector until nothing is due, then the followers. Returns its summary."""
    summary = asyncio.run(Collector(config).run(until_idle=True))
    changes.catch_up_all()
    return summary
