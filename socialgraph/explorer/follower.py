"""Keeps signals and summaries right, in whatever order tokens arrive."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from bson import ObjectId

from socialgraph.changes import entries
from socialgraph.explorer import leads, signals, summaries
from socialgraph.explorer.holders import Holders
from socialgraph.explorer.judging import handle_keys
from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.explorer.reconciling import difference
from socialgraph.explorer.standing import may_have_checkpoints
from socialgraph.explorer.subjects import Subject, alone, together
from socialgraph.explorer.sweep import OBJECT_FIELDS, TELLING
from socialgraph.models.summaries import Lead, Share
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.reading import objects_by_id, tokens_by_id
from socialgraph.review.groups import groups_of

RANGES_AT_ONCE = 500


def follow(changes: list[Doc]) -> None:
    known = [entry for entry in entries(changes, "tokens") if not entry["created"]]
    redated = [entry["token_id"] for entry in known if entry["redated"]]
    moved = list(rows(Tie).find({"token_id": {"$in": redated}})) if redated else []
    ties = entries(changes, "ties")
    altered = [e for e in entries(changes, "objects_changed") if TELLING.intersection(e["fields"] or ())]
    token_ids = {entry["token_id"] for entry in known if entry["redated"] or entry["added"]}
    token_ids |= {entry["token_id"] for entry in entries(changes, "urls") if entry["root_id"]}
    token_ids |= {tie["token_id"] for tie in ties}
    if not token_ids and not altered:
        return
    # Looking again makes no new tie, but may find that an object has its handle back.
    seen = [
        {"object": kind, "object_id": entry["root_id"]}
        for entry in entries(changes, "urls")
        if entry["root_id"] and entry["before"] != "pending"
        for kind in ("account", "venue")
    ]
    objects = objects_by_id([*ties, *moved, *altered, *seen], OBJECT_FIELDS)
    _summarise(objects, ties, {tie["object_id"] for tie in moved})
    _signal(objects, token_ids, {entry["object_id"] for entry in altered})


def _summarise(objects: Mapping[ObjectId, Doc], ties: list[Doc], moved: set[ObjectId]) -> None:
    touched = moved | {tie["object_id"] for tie in ties}
    if not touched:
        return
    singles = [alone(objects[id]) for id in touched if objects[id]["token_count"] > 1]
    groups = list({together(group) for group in groups_of(touched).values()})
    if rows(Share).find_one({"members": {"$exists": True}}, ["_id"], hint="share_member"):
        summaries.forget_groups(list(touched), but=[group.key for group in groups])
    for subjects in (singles, groups):
        # Where a launch time changed, its old place is unknown, so the subject is counted from the start.
        resumable = [s for s in subjects if may_have_checkpoints(s) and moved.isdisjoint(s.members)]
        summaries.update(subjects, _oldest_changes(resumable, ties))


def _oldest_changes(subjects: list[Subject], ties: list[Doc]) -> dict[ObjectId, datetime]:
    key_of = {member: subject.key for subject in subjects for member in subject.members}
    theirs = [tie for tie in ties if tie["object_id"] in key_of]
    tokens = tokens_by_id((tie["token_id"] for tie in theirs), {"started_at": True})
    oldest: dict[ObjectId, datetime] = {}
    for tie in theirs:
        key, at = key_of[tie["object_id"]], tokens[tie["token_id"]]["started_at"]
        oldest[key] = min(at, oldest.setdefault(key, at))
    return oldest


def _signal(objects: dict[ObjectId, Doc], token_ids: set[ObjectId], altered: set[ObjectId]) -> None:
    holders = Holders(objects.values())
    rivals = [
        {"object": other["object"], "object_id": other["_id"]}
        for stored in objects.values()
        for key in handle_keys(stored)
        for other in holders.others(stored, key)
        if other["_id"] not in objects
    ]
    if rivals:
        objects |= objects_by_id(rivals, OBJECT_FIELDS)
        holders = Holders(objects.values())
    old, new = leads.stored(objects), leads.derive(objects, holders)
    ranges = [
        leads.affected(id, old.get(id, leads.NONE), new.get(id, leads.NONE)) for id in old.keys() | new.keys()
    ]
    ranges += [{"object_id": id, "link_depth": 0} for id in altered]
    token_ids.update(_tokens_in(list(filter(None, ranges))))
    signals.write(signals.outdated(token_ids, objects, new))
    # Last, so that after a crash the same tokens are found to be affected again.
    difference(Lead, old.values(), new.values()).write()


def _tokens_in(ranges: list[Doc]) -> Iterator[ObjectId]:
    # Planning a range costs far more than one more id in a list.
    whole = [each["object_id"] for each in ranges if "started_at" not in each]
    queries = [{"object_id": {"$in": whole}, "link_depth": 0}] if whole else []
    for some in in_batches([*queries, *(each for each in ranges if "started_at" in each)], RANGES_AT_ONCE):
        found = rows(Tie).find({"$or": some}, {"_id": False, "token_id": True}, batch_size=ONE_REPLY)
        yield from (tie["token_id"] for tie in found)
