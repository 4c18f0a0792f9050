"""A caller of the API, and a small world with one of everything it can read."""

from types import SimpleNamespace

from bson import ObjectId
from django.test import Client

from generators.contract.graph import Bundle, chain
from socialgraph.api import keys
from socialgraph.collection.recollecting import Selection
from socialgraph.feeds import sources
from socialgraph.recollection import jobs
from tests.support import review
from tests.support.exploring import lister, post_url, posts, stored
from tests.support.graphs import account, add_token, day, resolve, venue

ADDRESS = f"0x{'ab' * 20}"


class Caller:
    """`caller.get("/tokens", limit=1)` and `caller.post("/tokens", body, wait=1)`, with a user's new key."""

    def __init__(self, user):
        self.key = keys.make(user.pk, str(ObjectId()))
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.key}"})

    def get(self, path, **query):
        return self.client.get(f"/api/v1{path}", query)

    def post(self, path, body="", method="post", **query):
        return getattr(self.client, method)(f"/api/v1{path}", body, "application/json", query_params=query)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def all_of(self, path, **query):
        page = self.read(path, **query)
        items = page["items"]
        while page["next_cursor"]:
            page = self.read(path, **query, cursor=page["next_cursor"])
            items += page["items"]
        return items


def error_of(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json"), response.content
    [(name, error)] = response.json().items()
    assert (name, set(error)) == ("error", {"code", "message", "fields", "in_the_way"})
    return error


def small_world(db, reviewer):
    """Two tokens share @acme; the second also lists a community and a post that quotes another."""
    first = lister("First", 1)
    community = "https://x.com/i/communities/1800000000000000009"
    second = lister("Second", 2, urls=[post_url(1, "user7"), community, "not a URL"])
    resolve(post_url(1, "user7"), posts(("p1", "7"), ("p2", "8")), at=day(2))
    resolve(community, chain(Bundle(venue=venue("v1"), creator=account("9"))), at=day(2))
    twins = [review.listed_account(key, "Twin") for key in ("21", "22", "23")]
    candidate = review.only(kind="same_title")
    return SimpleNamespace(
        first=first,
        second=second,
        waiting=add_token("Waiting", ["https://x.com/waiting"], day(0)),
        account=stored(db, "account", "1")["_id"],
        venue=stored(db, "venue", "v1")["_id"],
        post=stored(db, "content", "p1")["_id"],
        original=stored(db, "content", "p2")["_id"],
        twins=twins,
        candidate=candidate["_id"],
        decision=review.decide(reviewer, "same", twins[:2], candidate),
        job=jobs.start(Selection(token_ids=[first]), "test"),
        source=sources.enable("jupiter", "", "test")["_id"],
    )
