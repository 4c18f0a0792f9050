"""Who watches which token or account."""

from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta
from functools import partial

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.alerts import listers
from socialgraph.models.objects import Account
from socialgraph.models.token import DISCOVERED, WATCHED, Token
from socialgraph.models.watch import ACCOUNT, TOKEN, Watch
from socialgraph.mongo import Doc, in_batches, in_transaction, now, rows
from socialgraph.reading import object_label, objects_by_id, token_label, tokens_by_id
from socialgraph.refresh import due

REFRESH_EVERY = timedelta(hours=1)
AT_ONCE = 500
COLUMNS = ("subject", "subject_id", "label", "place", "at")


class NothingToWatch(LookupError):
    pass


def watch(user_id: ObjectId, subject: str, subject_id: ObjectId) -> None:
    in_transaction(partial(_watch, user_id=user_id, subject=subject, subject_id=subject_id))


def unwatch(user_id: ObjectId, subject_id: ObjectId) -> None:
    in_transaction(partial(_unwatch, user_id=user_id, subject_id=subject_id))


def is_watching(user_id: ObjectId, subject_id: ObjectId) -> bool:
    return bool(rows(Watch).find_one({"subject_id": subject_id, "user_id": user_id}, ["_id"]))


def watched_among(ids: Collection[ObjectId]) -> set[ObjectId]:
    return set(rows(Watch).distinct("subject_id", {"subject_id": {"$in": list(ids)}})) if ids else set()


def path_of(subject: str, subject_id: ObjectId) -> str:
    return f"/{subject}s/{subject_id}/"


def described(watches: Iterable[Doc]) -> Iterator[Doc]:
    """Each with a `label`, a `path`, and its chain or platform as `place`."""
    for batch in in_batches(watches, AT_ONCE):
        tokens = tokens_by_id(each["subject_id"] for each in batch if each["subject"] == TOKEN)
        accounts = objects_by_id(_ref(each) for each in batch if each["subject"] == ACCOUNT)
        names = {id: (token_label(token), token["chain"]) for id, token in tokens.items()}
        names |= {id: (object_label(stored), stored["platform"]) for id, stored in accounts.items()}
        for each in batch:
            label, place = names[each["subject_id"]]
            yield each | {
                "label": label,
                "place": place,
                "path": path_of(each["subject"], each["subject_id"]),
            }


def refresh_accounts() -> None:
    while watches := list(rows(Watch).find({"refresh_at": {"$lte": now()}}, limit=AT_ONCE)):
        due.make_due(map(_ref, watches), "watch")
        asked = {"subject_id": {"$in": [each["subject_id"] for each in watches]}}
        rows(Watch).update_many(asked, {"$set": {"refresh_at": now() + REFRESH_EVERY}})


def _ref(watched: Doc) -> Doc:
    return {"object": ACCOUNT, "object_id": watched["subject_id"]}


def _watch(session: ClientSession, user_id: ObjectId, subject: str, subject_id: ObjectId) -> None:
    stored = rows(Token if subject == TOKEN else Account).find_one({"_id": subject_id}, session=session)
    if not stored:
        raise NothingToWatch
    values: Doc = {"subject": subject, "at": now()}
    if subject == ACCOUNT:
        values["refresh_at"] = stored["read_at"] + REFRESH_EVERY
    elif stored["tracking"] == DISCOVERED:
        values["was_discovered"] = True
        _track(session, subject_id, WATCHED)
        listers.forget_unwatched(session=session)
    else:
        values["was_discovered"] = _touch_watches(session, subject_id, {"was_discovered": True})
    mine = {"subject_id": subject_id, "user_id": user_id}
    rows(Watch).update_one(mine, {"$setOnInsert": values}, upsert=True, session=session)


def _unwatch(session: ClientSession, user_id: ObjectId, subject_id: ObjectId) -> None:
    gone = rows(Watch).find_one_and_delete({"subject_id": subject_id, "user_id": user_id}, session=session)
    if gone and gone.get("was_discovered") and not _touch_watches(session, subject_id, {}):
        _track(session, subject_id, DISCOVERED)


def _touch_watches(session: ClientSession, subject_id: ObjectId, query: Doc) -> bool:
    """Whether there are any. Writing to them makes a watch and an unwatch at one moment take turns."""
    touch = {"$set": {"touched": ObjectId()}}
    return bool(
        rows(Watch).update_many({"subject_id": subject_id, **query}, touch, session=session).matched_count
    )


def _track(session: ClientSession, token_id: ObjectId, tracking: str) -> None:
    rows(Token).update_one({"_id": token_id}, {"$set": {"tracking": tracking}}, session=session)
