"""Sends each destination what it has not had. One that fails waits longer each time."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from socialgraph.alerts import sending
from socialgraph.alerts.destinations import working
from socialgraph.alerts.message import message_of
from socialgraph.locks import holding
from socialgraph.models.notification import Destination, Notification
from socialgraph.mongo import Doc, now, rows

FIRST_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(hours=1)
TURN_SECONDS = 10
# What these services allow one channel or group.
SECONDS_APART = {"Slack": 1, "Telegram": 3}

log = logging.getLogger(__name__)


def send_due() -> None:
    if due := [each for each in rows(Destination).find({"next_attempt_at": {"$lte": now()}}) if _next(each)]:
        with ThreadPoolExecutor(len(due), "deliver") as pool:
            list(pool.map(_take_turn, due))


def _take_turn(destination: Doc) -> None:
    this, ends = {"_id": destination["_id"]}, time.monotonic() + TURN_SECONDS
    with holding(f"deliver/{destination['_id']}") as held:
        while held and time.monotonic() < ends:
            due = rows(Destination).find_one({**this, "next_attempt_at": {"$lte": now()}})
            if not due or not (notification := _next(due)):
                return
            rows(Destination).update_one(this, {"$set": _send(due, notification)})
            time.sleep(SECONDS_APART.get(due["service"], 0))


def _next(destination: Doc) -> Doc | None:
    """The oldest. After a failure it is the one behind, so that a refused message blocks no other."""
    unsent, oldest = {"unsent": destination["_id"]}, [("number", 1)]
    behind = {**unsent, "number": {"$gt": destination["failed_number"]}}
    find = rows(Notification).find_one
    return find(behind, sort=oldest, hint="notification_unsent") or find(unsent, sort=oldest)


def _send(destination: Doc, notification: Doc) -> Doc:
    """Returns the destination's new state."""
    try:
        sending.send(destination["url"], message_of(notification))
    except sending.NotSent as error:
        log.warning("An alert was not sent to %r: %s", destination["name"], error)
        failures = destination["failures"]
        wait = min(FIRST_WAIT * 2 ** min(failures, 10), LONGEST_WAIT)
        failed = {"failures": failures + 1, "failure": str(error), "failed_number": notification["number"]}
        return failed | {"next_attempt_at": now() + wait}
    sent = {"idempotency_key": notification["key"], "sent_at": notification["sent_at"] or now()}
    update = {"$set": sent, "$pull": {"unsent": destination["_id"]}}
    rows(Notification).update_one({"_id": notification["_id"]}, update)
    return working() | {"last_sent_at": now()}
