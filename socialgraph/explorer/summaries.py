"""Derives marks and shares. A change is worked in from the last mark before it, not from the start."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from bson import ObjectId
from django.db.models import Model

from socialgraph.explorer import limits, periods
from socialgraph.explorer.queries import ONE_REPLY
from socialgraph.explorer.reconciling import Difference, difference
from socialgraph.explorer.standing import Standing, last_marks, may_have_marks
from socialgraph.explorer.subjects import Subject, read_ties, tied_to
from socialgraph.models.summaries import Mark, Share
from socialgraph.mongo import Doc, rows


def update(subjects: Sequence[Subject], since: Mapping[ObjectId, datetime] | None = None) -> None:
    for found in differences(subjects, since):
        found.write()


def differences(
    subjects: Sequence[Subject], since: Mapping[ObjectId, datetime] | None = None
) -> list[Difference]:
    """`since` has, by key, when the oldest token whose tie changed started. No group is beside its members."""
    if not subjects:
        return []
    asks = [(s, since[s.key]) for s in subjects if since and s.key in since and may_have_marks(s)]
    resumed = {s: mark for (s, _), mark in zip(asks, last_marks(asks), strict=True) if mark}
    whole = [subject for subject in subjects if subject not in resumed]
    tails = (tied_to([s]) | {"started_at": {"$gt": mark["through"]}} for s, mark in resumed.items())
    ties = read_ties(subjects, {"$or": [tied_to(whole), *tails]})

    def stored(model: type[Model], time: str) -> Iterable[Doc]:
        later = ({"subject": s.key, time: {"$gt": mark["through"]}} for s, mark in resumed.items())
        query = {"$or": [{"subject": {"$in": [subject.key for subject in whole]}}, *later]}
        return rows(model).find(query, batch_size=ONE_REPLY)

    marks: list[Doc] = []
    shares: list[Doc] = []
    for subject in subjects:
        walk = _Walk(subject, resumed.get(subject))
        marks += walk.marks(ties[subject.key])
        shares += walk.shares()
    return [
        difference(Mark, stored(Mark, "through"), marks),
        difference(Share, stored(Share, "ends_at"), shares),
    ]


def forget_groups(members: list[ObjectId], but: list[ObjectId]) -> None:
    """Drop what was derived for the groups of these members, except those with the keys in `but`."""
    for model in (Share, Mark):
        rows(model).delete_many({"members": {"$in": members}, "subject": {"$nin": but}})


class _Walk:
    """Counts one subject's tokens in order, going on from a mark."""

    def __init__(self, subject: Subject, mark: Doc | None) -> None:
        self.subject = subject
        self.standing = Standing(**mark["standing"]) if mark else Standing()
        self.counts: dict[str, list[int]] = mark["periods"] if mark else {}
        self.ends = dict(periods.holding(mark["through"].date())) if mark else {}
        self.owner: Doc = {"subject": subject.key}
        if subject.grouped:
            self.owner["members"] = sorted(subject.members)

    def marks(self, ties: list[Doc]) -> Iterator[Doc]:
        unmarked, marking = 0, may_have_marks(self.subject)
        # A mark never parts tokens that started together, since none of them is earlier than another.
        for at, run in groupby(ties, itemgetter("started_at")):
            current = periods.holding(at.date())
            self.ends |= current
            counts = [self.counts.setdefault(period, [0, 0]) for period in current]
            for tie in run:
                unmarked += 1
                if marking:
                    self.standing.add(tie)
                for count in counts:
                    count[0] += 1
                    count[1] += tie["link_depth"] == 0
            if marking and unmarked >= limits.BLOCK:
                unmarked = 0
                self.standing.marks += 1
                yield self.owner | {
                    "_id": f"{self.subject.key}/{self.standing.marks}",
                    "through": at,
                    "standing": asdict(self.standing),
                    "periods": {period: list(self.counts[period]) for period in current},
                }

    def shares(self) -> Iterator[Doc]:
        subject = self.subject
        for period, (tokens, listed) in self.counts.items():
            # A group always has its row for all time, which tells that it has been summarised.
            if tokens > 1 or (subject.grouped and period == periods.ALL):
                yield self.owner | {
                    "_id": f"{period}/{subject.key}",
                    "object": subject.object,
                    "platform": subject.platform,
                    "period": period,
                    "ends_at": self.ends[period],
                    "tokens": tokens,
                    "listed": listed,
                }
