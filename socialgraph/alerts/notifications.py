"""What an alert says, and storing it once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.notification import Destination, Notification
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows
from socialgraph.reading import object_label, token_label
from socialgraph.upkeep import marks

KINDS = {
    "lists_account": "Watched account listed",
    "lists_object": "Socials reused",
    "urls_changed": "URLs changed",
    "renamed": "Renamed",
    "suspended": "Suspended",
    "deleted": "Deleted",
    "broken": "Broken",
    "recovered": "Recovered",
    "budget": "Budget spent",
    "digest": "Digest",
}
AT_ONCE = 500
_COUNTER = "alerts.number"

# A text, and the path that it links to.
Part = tuple[str, str | None]
Line = Sequence[str | Part]


@dataclass(frozen=True, slots=True)
class Alert:
    key: str
    kind: str
    title: Line
    body: Sequence[Line] = ()
    token_id: ObjectId | None = None
    object_id: ObjectId | None = None


def token_part(token: Doc) -> Part:
    return token_label(token), f"/tokens/{token['_id']}/"


def object_part(stored: Doc, label: str | None = None) -> Part:
    return label or object_label(stored), f"/{stored['object']}s/{stored['_id']}/"


def without_query(source_name: str) -> str:
    """A source's name can end in an address whose query holds a key."""
    return source_name.partition("?")[0][:120]


def text_of(line: Iterable[Part]) -> str:
    return "".join(text for text, _ in line)


def path_of(line: Iterable[Part]) -> str | None:
    return next((path for _, path in line if path), None)


def raise_all(alerts: Iterable[Alert]) -> None:
    for batch in in_batches(alerts, AT_ONCE):
        in_transaction(partial(raise_within, alerts=batch))


def raise_within(session: ClientSession, alerts: Iterable[Alert]) -> None:
    """An alert whose key is known is left out. The rest wait for each destination that there is now."""
    new = {alert.key: alert for alert in alerts}
    for known in rows(Notification).find({"key": {"$in": list(new)}}, ["key"], session=session):
        del new[known["key"]]
    if not new:
        return
    last = marks.read(_COUNTER, session).get("last", 0)
    marks.write(_COUNTER, {"last": last + len(new)}, session)
    unsent = [each["_id"] for each in rows(Destination).find({}, ["_id"], session=session)]
    shared = {"at": now(), "unsent": unsent, "idempotency_key": None, "sent_at": None}
    stored = [_row(alert) | shared | {"number": n} for n, alert in enumerate(new.values(), last + 1)]
    rows(Notification).insert_many(stored, session=session)


def _row(alert: Alert) -> Doc:
    lines = [
        [(part, None) if isinstance(part, str) else part for part in line]
        for line in (alert.title, *alert.body)
    ]
    about = {"token_id": alert.token_id, "object_id": alert.object_id}
    return {"key": alert.key, "kind": alert.kind, "lines": lines, **about}
