"""Candidates made through the real writer, and decisions on them."""

from bson import ObjectId

from generators.contract.graph import Bundle, chain
from generators.contract.results import NoGraph
from socialgraph import changes
from socialgraph.models.candidate import Candidate
from socialgraph.models.objects import Account, Content
from socialgraph.mongo import in_transaction, now, rows
from socialgraph.review import decisions, queue
from socialgraph.review.exports import candidate_rows
from tests.support.graphs import account, add_token, resolve


def listed_account(key, name="Acme", handle=None, platform="x", token=True, **fields):
    """An account behind x.com/user<key>, which a new token lists. Returns its id."""
    url = f"https://x.com/user{key}"
    if token:
        add_token(f"Token {key}", [url])
    resolve(url, chain(Bundle(creator=account(key, handle, platform, name=name, **fields))))
    return rows(Account).find_one({"platform_key": key, "platform": platform})["_id"]


def keyless(url, status="not_found"):
    token_id = add_token("Keyless", [url])
    resolve(url, NoGraph(status, "test"))
    return token_id


def many_pages(count, title="Home"):
    """Stored directly, because thousands through the writer would be slow."""
    plain = {"platform": "website", "subtype": "page", "title": title, "text": None, "outbound_urls": []}
    plain |= {"token_count": 0, "metrics_latest": None, "unavailable": None, "read_at": now()}
    pages = [
        plain | {"platform_key": (url := f"https://{ObjectId()}.example/"), "url": url} for _ in range(count)
    ]
    ids = rows(Content).insert_many(pages).inserted_ids
    _tell([{"object": "content", "object_id": id, "fields": None} for id in ids])
    return ids


def rename(account_id, name):
    """As refresh and retention do it."""
    rows(Account).update_one({"_id": account_id}, {"$set": {"name": name}})
    _tell([{"object": "account", "object_id": account_id, "fields": ["name"]}])


def _tell(changed):
    in_transaction(lambda session: changes.note(session, objects_changed=changed))
    changes.catch_up("review")


def exported(**filters):
    return list(candidate_rows(queue.Filters(**{"state": "all"} | filters)))


def only(**filters):
    (candidate,) = exported(**filters)
    return candidate


def decide(by, verdict, members=None, candidate=None, reason="Because"):
    """On the one candidate, or on this one as it is now. Returns the decision's id."""
    current = rows(Candidate).find_one({"_id": (candidate or only())["_id"]})
    return decisions.decide(current["_id"], current["stamp"], verdict, reason, by, members)["_id"]
