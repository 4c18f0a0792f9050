"""One token's ties, by subject."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from bson import ObjectId

from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.explorer.subjects import Subject, strength, subjects_of
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.reading import objects_by_id


@dataclass(frozen=True)
class Tied:
    # Strongest first. There are several where the token links several members of a group.
    ties: dict[Subject, list[Doc]]
    objects: dict[ObjectId, Doc]


def tied(token_id: ObjectId, raw: bool = False, known: Mapping[ObjectId, Doc] | None = None) -> Tied:
    """`known` has those of the token's objects that the caller has read already."""
    objects = dict(known or {})
    ties = list(rows(Tie).find({"token_id": token_id}, batch_size=ONE_REPLY))
    unread = [tie for tie in ties if tie["object_id"] not in objects]
    objects |= objects_by_id(unread, {"data": False, "mentions": False, "metrics_latest": False})
    subjects = subjects_of(objects, raw)
    found: defaultdict[Subject, list[Doc]] = defaultdict(list)
    for tie in sorted(ties, key=strength):
        found[subjects[tie["object_id"]]].append(tie)
    return Tied(dict(found), objects)
