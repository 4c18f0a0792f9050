"""Where alerts are sent. Only delivery reads an address back."""

from bson import ObjectId

from socialgraph.alerts import sending
from socialgraph.alerts.message import Message
from socialgraph.models.notification import Destination, Notification
from socialgraph.mongo import Doc, count_up_to, now, rows

MAX_DESTINATIONS = 20
MAX_COUNTED = 1000
TRIAL = Message("A test from socialgraph", "Alerts will arrive here.")


def add(name: str, address: str, added_by: str) -> ObjectId:
    """It gets the alerts raised from now on. Raises `BadDestination`."""
    service, url = sending.checked(address)
    if rows(Destination).find_one({"url": url}):
        raise sending.BadDestination("That address is a destination already.")
    if rows(Destination).count_documents({}) >= MAX_DESTINATIONS:
        raise sending.BadDestination(f"There can be at most {MAX_DESTINATIONS} destinations.")
    id = ObjectId()
    given = {"_id": id, "name": name, "service": service, "url": url, "added_by": added_by}
    rows(Destination).insert_one(given | working() | {"last_sent_at": None})
    return id


def remove(destination_id: ObjectId) -> None:
    rows(Destination).delete_one({"_id": destination_id})
    rows(Notification).update_many({"unsent": destination_id}, {"$pull": {"unsent": destination_id}})


def described() -> list[Doc]:
    return [
        each | {"waiting": count_up_to(Notification, {"unsent": each["_id"]}, MAX_COUNTED)}
        for each in rows(Destination).find({}, {"url": False}, sort=[("_id", 1)])
    ]


def try_out(destination_id: ObjectId) -> None:
    """Raises `NotSent`. If it works, what was waiting goes out at once."""
    destination = rows(Destination).find_one({"_id": destination_id})
    if not destination:
        raise sending.NotSent("That destination was removed.")
    sending.send(destination["url"], TRIAL)
    rows(Destination).update_one({"_id": destination_id}, {"$set": working() | {"last_sent_at": now()}})


def working() -> Doc:
    return {"failures": 0, "failure": None, "failed_number": 0, "next_attempt_at": now()}
