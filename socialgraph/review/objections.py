"""Why a decision cannot be made."""

from collections import Counter

from bson import ObjectId

from socialgraph.models.decision import DIFFERENT, SAME, UNSURE
from socialgraph.mongo import Doc
from socialgraph.reading import objects_by_id
from socialgraph.review.candidates import ids_of
from socialgraph.review.groups import matches_of_targets
from socialgraph.review.standing import Standing

MAX_GROUP = 1000
MAX_DECIDED = 100_000


class Refused(Exception):
    """Nothing was changed. The text is for the reviewer."""

    def __init__(self, why: str, in_the_way: ObjectId | None = None) -> None:
        super().__init__(why)
        self.in_the_way = in_the_way


class Stale(Refused):
    """The item is no longer as the reviewer saw it."""


def check(verdict: str, chosen: list[Doc], target: str | None, standing: Standing) -> None:
    ids = ids_of(chosen)
    if len(ids) < (1 if target else 2):
        raise Refused("Tick at least one member." if target else "Tick at least two members.")
    if len(ids) > MAX_DECIDED:
        raise Refused(f"One decision can cover at most {MAX_DECIDED:,} members.")
    if verdict == SAME and target:
        _check_match(chosen, target, standing)
    elif verdict == SAME:
        _check_group(ids, standing)
    elif not standing.unsettled(ids, target, DIFFERENT, verdict):
        earlier = standing.said(ids, target, SAME, DIFFERENT, UNSURE if verdict == UNSURE else SAME)
        raise Refused("These are decided already. To change that, undo the decision.", _latest(earlier))


def _check_group(ids: list[ObjectId], standing: Standing) -> None:
    units = standing.units(ids)
    if len(units) == 1:
        raise Refused("These are approved as one already.", _latest(standing.said(ids, None, SAME)))
    if decision := standing.keeping_apart(ids):
        raise Refused("An earlier decision says that two of these are different.", decision)
    size = sum(len(standing.groups[unit]["members"]) if unit in standing.groups else 1 for unit in units)
    if size > MAX_GROUP:
        raise Refused(f"At most {MAX_GROUP:,} objects can be approved as one.")
    matched = {mark["target"] for unit in units for mark in standing.marks[unit] if mark["verdict"] == SAME}
    for target in filter(None, matched):
        if against := standing.said(ids, target, DIFFERENT):
            raise Refused("A name is matched to one of these and rejected for another.", _latest(against))


def _check_match(chosen: list[Doc], target: str, standing: Standing) -> None:
    if against := standing.said(ids_of(chosen), target, DIFFERENT):
        raise Refused("An earlier decision says that the name did not mean this.", _latest(against))
    if earlier := standing.said(ids_of(chosen), target, SAME):
        raise Refused("The name is matched to this already.", _latest(earlier))
    matches = matches_of_targets([target])
    objects = objects_by_id([*chosen, *matches], {"platform": True})
    platforms = Counter(objects[id]["platform"] for id in ids_of(chosen))
    if max(platforms.values()) > 1:
        raise Refused("A name means one object on a platform. Tick only the one it meant.")
    if rivals := [match for match in matches if objects[match["object_id"]]["platform"] in platforms]:
        raise Refused("The name is matched to another object on that platform.", _latest(rivals))


def _latest(marks: list[Doc]) -> ObjectId | None:
    return max((mark["decision_id"] for mark in marks), default=None)
