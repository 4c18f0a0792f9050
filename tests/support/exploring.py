"""Invented histories for the explorer: reused accounts, quote chains and approved groups."""

from generators.contract.graph import Bundle, chain
from socialgraph.collection.recollecting import Selection, recollect
from socialgraph.models.review import Group
from socialgraph.models.tie import Tie
from socialgraph.mongo import rows
from socialgraph.reading import objects_by_id
from tests.support.graphs import account, add_token, content, day, resolve


def look(url, result, **options):
    """Give the result to every token that lists the URL, also to those that have had one."""
    recollect(Selection(url=url), "test")
    resolve(url, result, **options)


def profile(key, handle=None, **fields):
    return chain(Bundle(creator=account(key, handle, **fields)))


def post_url(number, by="someone"):
    return f"https://x.com/{by}/status/{1800000000000000000 + number}"


def posts(*pairs, original=None):
    """Each (post key, author key) quotes the next."""
    *upper, (key, by) = pairs
    last = Bundle(creator=account(by), content=content(key), original=original)
    return chain(*(Bundle(creator=account(by), content=content(key)) for key, by in upper), last)


def lister(name, launched, handle="acme", key="1", urls=(), seen=None, **fields):
    """A token that lists a profile, which is collected on the day of its launch."""
    url = f"https://x.com/{handle}"
    token_id = add_token(name, [url, *urls], None if launched is None else day(launched))
    resolve(url, profile(key, handle, **fields), at=day(seen or launched or 0))
    return token_id


def stored(db, kind, key):
    ref = {"object": kind, "object_id": db[f"{kind}s"].find_one({"platform_key": key})["_id"]}
    return objects_by_id([ref])[ref["object_id"]]


def approve(*objects):
    members = sorted(each["_id"] for each in objects)
    group = {"_id": members[0], "object": objects[0]["object"], "platform": "x", "members": members}
    theirs = {"object_id": {"$in": members}}
    counts = (len(rows(Tie).distinct("token_id", theirs | depth)) for depth in ({}, {"link_depth": 0}))
    rows(Group).replace_one(
        {"_id": members[0]},
        group | dict(zip(("token_count", "listed_count"), counts, strict=True)),
        upsert=True,
    )
