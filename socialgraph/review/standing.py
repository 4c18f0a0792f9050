"""What the decisions in force say about some objects. Worked out by kinds of member, never pair by pair."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from bson import ObjectId
from pymongo.client_session import ClientSession

from socialgraph.models.decision import DIFFERENT, SAME, UNSURE, Mark
from socialgraph.mongo import Doc, in_batches, rows
from socialgraph.review.groups import groups_of

OPEN, SPLIT = "open", "split"
STATES = (OPEN, UNSURE, SAME, DIFFERENT, SPLIT)

# The (decision, side, fresh) of each mark on a unit.
Past = frozenset[tuple[ObjectId, ObjectId | None, bool]]


class Standing:
    """A unit is a group, or an object that is in none. It goes by the group's id or the object's."""

    def __init__(self, ids: Collection[ObjectId], session: ClientSession | None = None) -> None:
        self.ids = ids
        self.groups: dict[ObjectId, Doc] = {}
        for batch in in_batches(ids, 20_000):
            for group in {group["_id"]: group for group in groups_of(batch, session).values()}.values():
                self.groups |= dict.fromkeys(group["members"], group)
        self.marks: defaultdict[ObjectId, list[Doc]] = defaultdict(list)
        for batch in in_batches(self.groups.keys() | ids, 20_000):
            query = {"object_id": {"$in": batch}, "undone": False}
            for mark in rows(Mark).find(query, {"_id": False, "undone": False}, session=session):
                self.marks[self.unit(mark["object_id"])].append(mark)

    def unit(self, object_id: ObjectId) -> ObjectId:
        unit: ObjectId = self.groups[object_id]["_id"] if object_id in self.groups else object_id
        return unit

    def units(self, ids: Iterable[ObjectId]) -> set[ObjectId]:
        return set(map(self.unit, ids))

    def said(self, ids: Iterable[ObjectId], target: str | None, *verdicts: str) -> list[Doc]:
        """The marks on these objects' units that are about this name, or with None about each other."""
        marks = (mark for unit in self.units(ids) for mark in self.marks[unit])
        return [mark for mark in marks if mark["target"] == target and mark["verdict"] in verdicts]

    def unsettled(self, ids: Iterable[ObjectId], target: str | None, *verdicts: str) -> set[ObjectId]:
        """The units still in question if these verdicts settle one. Every open pair has one of them."""
        if target:
            return {unit for unit in self.units(ids) if not self.said([unit], target, SAME, *verdicts)}
        alike = self._alike(ids, verdicts)
        fresh = {past for past, units in alike.items() if len(units) > 1 and not _between(past, past)}
        for newer, older in combinations(sorted(alike, key=len), 2):
            if newer not in fresh and older not in fresh and not _between(newer, older):
                fresh.add(newer)
        return {unit for past in fresh for unit in alike[past]}

    def keeping_apart(self, ids: Iterable[ObjectId]) -> ObjectId | None:
        """A decision by which two of these are different."""
        alike = self._alike(ids, [DIFFERENT])
        pairs = [*((past, past) for past, units in alike.items() if len(units) > 1), *combinations(alike, 2)]
        return next(filter(None, (_between(*pair) for pair in pairs)), None)

    def state(self, target: str | None) -> str:
        if self.unsettled(self.ids, target, DIFFERENT):
            return OPEN if self.unsettled(self.ids, target, DIFFERENT, UNSURE) else UNSURE
        if target:
            return SAME if self.said(self.ids, target, SAME) else DIFFERENT
        count = len(self.units(self.ids))
        return SAME if count == 1 else DIFFERENT if count == len(self.ids) else SPLIT

    def _alike(self, ids: Iterable[ObjectId], verdicts: Collection[str]) -> dict[Past, list[ObjectId]]:
        alike: defaultdict[Past, list[ObjectId]] = defaultdict(list)
        for unit in sorted(self.units(ids), key=lambda id: id.binary):
            marks = (m for m in self.marks[unit] if not m["target"] and m["verdict"] in verdicts)
            alike[frozenset((m["decision_id"], m["side"], m["fresh"]) for m in marks)].append(unit)
        return alike


def _between(one: Past, other: Past) -> ObjectId | None:
    """The first decision that covers two units with these pasts."""
    covering = (
        decision
        for decision, side, fresh in one
        for other_decision, other_side, other_fresh in other
        if decision == other_decision and (fresh or other_fresh) and (side is None or side != other_side)
    )
    return min(covering, default=None)
