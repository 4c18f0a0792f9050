"""Who had linked a subject before a given time: the last checkpoint before it, plus the few ties since."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from bson import ObjectId

from socialgraph.explorer import limits
from socialgraph.explorer.queries import ONE_REPLY, Count, each
from socialgraph.explorer.subjects import INDEXED, ORDER, Subject, by_object, in_order, read_ties, tied_to
from socialgraph.models.summaries import Checkpoint
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows

END_OF_TIME = datetime(9999, 12, 31, 23, 59, 59, 999_000, UTC)
# A token may link several members of a group, so a block can have more ties than tokens.
TIES_A_TOKEN = 10

Ask = tuple[Subject, datetime]


@dataclass
class Standing:
    """Distinct tokens. One whose link came late is counted under `late` alone."""

    listed: int = 0
    quoted: int = 0
    late: int = 0
    # The tie of the first token to list it, and how many started at that same moment, itself included.
    first: Doc | None = None
    firsts: int = 0
    first_quoted: Doc | None = None
    # [{handle, tokens, listed, since, until}]: the tokens linked under each handle, and when they started.
    handles: list[Doc] = field(default_factory=list)
    checkpoints: int = 0
    # False while the checkpoints of a famous subject are still to be made.
    exact: bool = True

    def add(self, tie: Doc) -> None:
        """Ties come in order, one for each token."""
        listed = not tie["late"] and tie["link_depth"] == 0
        if listed:
            self.listed += 1
            self.first = self.first or tie
            self.firsts += self.first["started_at"] == tie["started_at"]
        elif tie["late"]:
            self.late += 1
        else:
            self.quoted += 1
            self.first_quoted = self.first_quoted or tie
        if tie["handle"]:
            handle, at = tie["handle"].lower(), tie["started_at"]
            entry = next((known for known in self.handles if known["handle"] == handle), None)
            if not entry:
                self.handles.append(entry := {"handle": handle, "tokens": 0, "listed": 0, "since": at})
            entry |= {"tokens": entry["tokens"] + 1, "listed": entry["listed"] + listed, "until": at}

    def count(self, number: int) -> Count:
        return Count(number, self.exact)

    @property
    def listed_handles(self) -> list[str]:
        return [entry["handle"] for entry in self.handles if entry["listed"]]


def may_have_checkpoints(subject: Subject) -> bool:
    """A group's own count may lag behind its ties."""
    return subject.grouped or subject.token_count >= limits.BLOCK


def last_checkpoints(asks: Sequence[Ask]) -> list[Doc | None]:
    keys: defaultdict[datetime, list[ObjectId]] = defaultdict(list)
    for subject, at in asks:
        keys[at].append(subject.key)
    # In this order the server reads one entry of the index for each subject.
    last: list[Doc] = [
        {"$sort": {"subject": -1, "through": -1}},
        {"$group": {"_id": "$subject", "last": {"$first": "$$ROOT"}}},
    ]
    pipelines = [[{"$match": {"subject": {"$in": keys[at]}, "through": {"$lt": at}}}, *last] for at in keys]
    found = {
        (row["_id"], at): row["last"]
        for at, its in zip(keys, each(Checkpoint, pipelines), strict=True)
        for row in its
    }
    return [found.get((subject.key, at)) for subject, at in asks]


def standings(asks: Sequence[Ask]) -> dict[Ask, Standing]:
    """Each subject's standing among the tokens that started before the time asked."""
    found = {ask: Standing() for ask in asks}
    small = read_ties({subject for subject, _ in found if subject.token_count < limits.BLOCK})
    for (subject, at), standing in found.items():
        for tie in small.get(subject.key, ()):
            if tie["started_at"] < at:
                standing.add(tie)
    large = [ask for ask in found if ask[0].key not in small]
    tails = [_Tail(*ask, checkpoint) for ask, checkpoint in zip(large, last_checkpoints(large), strict=True)]
    return found | dict(zip(large, _counted(tails), strict=True))


class _Tail(NamedTuple):
    """A subject's ties between a checkpoint and a later time."""

    subject: Subject
    before: datetime
    checkpoint: Doc | None

    @property
    def longest(self) -> int:
        return 2 * limits.BLOCK * min(len(self.subject.members), TIES_A_TOKEN)

    @property
    def query(self) -> Doc:
        since = {"$gt": self.checkpoint["through"]} if self.checkpoint else {}
        return tied_to([self.subject]) | {"started_at": {"$lt": self.before, **since}}

    def standing(self, ties: Mapping[ObjectId, list[Doc]], exact: bool) -> Standing:
        standing = Standing(**self.checkpoint["standing"]) if self.checkpoint else Standing()
        standing.exact = exact
        for tie in in_order(tie for member in self.subject.members for tie in ties.get(member, ())):
            at = tie["started_at"]
            if at < self.before and not (self.checkpoint and at <= self.checkpoint["through"]):
                standing.add(tie)
        return standing


def _counted(tails: list[_Tail]) -> list[Standing]:
    """One query, unless checkpoints are still to be made: then each tail is read alone, oldest tie first."""
    if not tails:
        return []
    alone, most = len(tails) == 1, sum(tail.longest for tail in tails)
    query = {"$or": [tail.query for tail in tails]}
    options: Doc = {"sort": ORDER if alone else None, "hint": "tie_order", "batch_size": ONE_REPLY}
    ties = list(rows(Tie).find(query, INDEXED, limit=most, **options))
    if len(ties) == most and not alone:
        return [_counted([tail])[0] for tail in tails]
    grouped = by_object(ties)
    return [tail.standing(grouped, exact=len(ties) < most) for tail in tails]
