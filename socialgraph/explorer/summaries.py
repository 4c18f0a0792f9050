"""Derives checkpoints and shares. A change is worked in from the last checkpoint before it."""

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
from socialgraph.explorer.standing import Standing, last_checkpoints, may_have_checkpoints
from socialgraph.explorer.subjects import Subject, read_ties, tied_to
from socialgraph.models.summaries import Checkpoint, Share
from socialgraph.mongo import Doc, rows


def update(subjects: Sequence[Subject], since: Mapping[ObjectId, datetime] | None = None) -> None:
    for found in differences(subjects, since):
        found.write()


def differences(
    subjects: Sequence[Subject], since: Mapping[ObjectId, datetime] | None = None
) -> list[Difference]:
    """`since` has, by key, the start of the oldest token whose tie changed. Subjects share no member."""
    if not subjects:
        return []
    asks = [(s, since[s.key]) for s in subjects if since and s.key in since and may_have_checkpoints(s)]
    resumed = {
        s: checkpoint for (s, _), checkpoint in zip(asks, last_checkpoints(asks), strict=True) if checkpoint
    }
    whole = [subject for subject in subjects if subject not in resumed]
    tails = (
        tied_to([s]) | {"started_at": {"$gt": checkpoint["through"]}} for s, checkpoint in resumed.items()
    )
    ties = read_ties(subjects, {"$or": [tied_to(whole), *tails]})

    def stored(model: type[Model], time: str) -> Iterable[Doc]:
        later = (
            {"subject": s.key, time: {"$gt": checkpoint["through"]}} for s, checkpoint in resumed.items()
        )
        query = {"$or": [{"subject": {"$in": [subject.key for subject in whole]}}, *later]}
        return rows(model).find(query, batch_size=ONE_REPLY)

    checkpoints: list[Doc] = []
    shares: list[Doc] = []
    for subject in subjects:
        walk = _Walk(subject, resumed.get(subject))
        checkpoints += walk.checkpoints(ties[subject.key])
        shares += walk.shares()
    return [
        difference(Checkpoint, stored(Checkpoint, "through"), checkpoints),
        difference(Share, stored(Share, "ends_at"), shares),
    ]


def forget_groups(members: list[ObjectId], but: list[ObjectId]) -> None:
    """Drop what was derived for the groups of these members, except those with the keys in `but`."""
    for model in (Share, Checkpoint):
        rows(model).delete_many({"members": {"$in": members}, "subject": {"$nin": but}})


class _Walk:
    """Counts one subject's tokens in order, going on from a checkpoint."""

    def __init__(self, subject: Subject, checkpoint: Doc | None) -> None:
        self.subject = subject
        self.standing = Standing(**checkpoint["standing"]) if checkpoint else Standing()
        self.counts: dict[str, list[int]] = checkpoint["periods"] if checkpoint else {}
        self.ends = dict(periods.holding(checkpoint["through"].date())) if checkpoint else {}
        self.owner: Doc = {"subject": subject.key}
        if subject.grouped:
            self.owner["members"] = sorted(subject.members)

    def checkpoints(self, ties: list[Doc]) -> Iterator[Doc]:
        pending, large = 0, may_have_checkpoints(self.subject)
        # A checkpoint never parts tokens that started together, since none of them is earlier than another.
        for at, run in groupby(ties, itemgetter("started_at")):
            current = periods.holding(at.date())
            self.ends |= current
            counts = [self.counts.setdefault(period, [0, 0]) for period in current]
            for tie in run:
                pending += 1
                if large:
                    self.standing.add(tie)
                for count in counts:
                    count[0] += 1
                    count[1] += tie["link_depth"] == 0
            if large and pending >= limits.BLOCK:
                pending = 0
                self.standing.checkpoints += 1
                yield self.owner | {
                    "_id": f"{self.subject.key}/{self.standing.checkpoints}",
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
