"""One list of alerts for everybody, and what each user has read of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from bson import ObjectId

from socialgraph.alerts.notifications import path_of, text_of
from socialgraph.models.notification import InboxReader, Notification
from socialgraph.mongo import Doc, count_up_to, rows

ORDER = [("number", -1)]
MAX_COUNTED = 100
# Of those marked one by one since the last "all read".
MAX_MARKED = 5000
COLUMNS = ("id", "at", "kind", "title", "body", "path", "token_id", "object_id", "idempotency_key", "sent_at")


@dataclass(frozen=True)
class Reader:
    read_through: int
    read: frozenset[int]

    @classmethod
    def of(cls, user_id: ObjectId) -> "Reader":
        row = rows(InboxReader).find_one({"_id": user_id}) or {}
        return cls(row.get("read_through", 0), frozenset(row.get("read", ())))

    @property
    def unread(self) -> Doc:
        return {"number": {"$gt": self.read_through, "$nin": list(self.read)}}

    def has_read(self, notification: Doc) -> bool:
        return notification["number"] <= self.read_through or notification["number"] in self.read

    def count_unread(self) -> int:
        return count_up_to(Notification, self.unread, MAX_COUNTED)


def newest_number() -> int:
    newest = rows(Notification).find_one({}, ["number"], sort=ORDER)
    return int(newest["number"]) if newest else 0


def mark_read(user_id: ObjectId, number: int) -> None:
    if number <= newest_number():
        update = {"$push": {"read": {"$each": [number], "$slice": -MAX_MARKED}}}
        rows(InboxReader).update_one({"_id": user_id}, update, upsert=True)


def mark_read_through(user_id: ObjectId, number: int) -> None:
    """`number` is the newest that the user was shown, so what came since stays unread."""
    number = min(number, newest_number())
    update = {"$max": {"read_through": number}, "$pull": {"read": {"$lte": number}}}
    rows(InboxReader).update_one({"_id": user_id}, update, upsert=True)


def exported(query: Doc, newest_first: bool = False) -> Iterator[Doc]:
    with rows(Notification).find(query, sort=[("number", -1 if newest_first else 1)]) as found:
        for each in found:
            title, *body = each["lines"]
            yield each | {
                "title": text_of(title),
                "body": "\n".join(map(text_of, body)),
                "path": path_of(title),
            }
