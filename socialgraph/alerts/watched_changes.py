"""A watched token's URLs change, or an account that matters is renamed, suspended or deleted."""

from collections.abc import Iterator
from datetime import timedelta

from socialgraph import wording
from socialgraph.alerts import listers, watching
from socialgraph.alerts.notifications import Alert, Line, object_part, token_part, without_query
from socialgraph.changes import entries
from socialgraph.models.refresh import UNAVAILABLE, ObjectChange
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id

# A dated change has the time of its reading, which is a little before it was stored.
READ_TO_STORED = timedelta(hours=1)
# Only refresh dates these, and an erasure dates neither.
_DATED = ("handle", UNAVAILABLE)
_GONE = {"suspended": "suspended", "not_found": "deleted"}


def of_urls(news: list[Doc]) -> Iterator[Alert]:
    changed = [entry for entry in news if not entry["created"]]
    tokens = listers.watched_tokens(entry["token_id"] for entry in changed)
    for entry in changed:
        if token := tokens.get(entry["token_id"]):
            body = [["Added: ", raw] for raw in entry["added"]]
            body += [["No longer listed: ", raw] for raw in entry["dropped"]]
            body.append(["From ", without_query(wording.origin(entry["origin"]))])
            title: Line = ["The URLs of ", token_part(token), " changed"]
            yield Alert(
                f"urls:{entry['change_id']}:{token['_id']}", "urls_changed", title, body, token["_id"]
            )


def of_moves(changes: list[Doc]) -> Iterator[Alert]:
    """One alert for each URL that leads to another object now, however many watched tokens list it."""
    moved = [result for result in entries(changes, "urls") if result["moved"]]
    tokens = listers.watched_tokens(result["token_id"] for result in moved)
    for result in moved:
        if token := tokens.get(result["token_id"]):
            title: Line = ["A URL of ", token_part(token), " now leads to something else"]
            key = f"moved:{result['target']}:{result['root_id']}"
            yield Alert(key, "urls_changed", title, [[result["url"][:200]]], token["_id"], result["root_id"])


def of_accounts(changes: list[Doc]) -> Iterator[Alert]:
    refs = [
        entry
        for entry in entries(changes, "objects_changed")
        if entry["fields"]
        and entry["object"] == "account"
        and any(name in entry["fields"] for name in _DATED)
    ]
    if not refs:
        return
    accounts = objects_by_id(refs)
    watched, lister_of = watching.watched_among(accounts.keys()), listers.watched_listers(accounts.values())
    query = {
        "object_id": {"$in": [*watched, *lister_of]},
        "at": {"$gte": min(change["at"] for change in changes) - READ_TO_STORED},
        "field": {"$in": _DATED},
    }
    for dated in sorted(rows(ObjectChange).find(query), key=lambda dated: dated["at"]):
        account, lister = accounts[dated["object_id"]], lister_of.get(dated["object_id"])
        if event := _event(account, dated):
            why: Line = ["Listed by the watched ", token_part(lister)] if lister else ["A watched account."]
            token_id = lister["_id"] if lister else None
            yield Alert(f"account:{dated['_id']}", *event, [why], token_id, account["_id"])


def _event(account: Doc, dated: Doc) -> tuple[str, Line] | None:
    before, after = dated["before"], dated["after"]
    if dated["field"] == UNAVAILABLE:
        kind = _GONE.get(after["status"]) if after else None
        return (kind, [object_part(account), f" was {kind}"]) if kind else None
    if before and after and before.lower() != after.lower():
        return "renamed", [f"@{before}", " was renamed to ", object_part(account, f"@{after}")]
    return None
