"""Who had linked a subject before a given time: the last checkpoint before it, plus the few ties since."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from socialgraph.explorer import limits
from socialgraph.explorer.queries import Count, each
from socialgraph.explorer.subjects import INDEXED, ORDER, Subject, in_order, read_ties, tied_to
from socialgraph.models.summaries import Checkpoint
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc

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
    pipelines: list[list[Doc]] = [
        [{"$match": {"subject": s.key, "through": {"$lt": at}}}, {"$sort": {"through": -1}}, {"$limit": 1}]
        for s, at in asks
    ]
    return [found[0] if found else None for found in each(Checkpoint, pipelines)]


def standings(asks: Sequence[Ask]) -> dict[Ask, Standing]:
    """Each subject's standing among the tokens that started before the time asked. At most three queries."""
    found = {ask: Standing() for ask in asks}
    small = read_ties({subject for subject, _ in found if subject.token_count < limits.BLOCK})
    for (subject, at), standing in found.items():
        for tie in small.get(subject.key, ()):
            if tie["started_at"] < at:
                standing.add(tie)
    large = [ask for ask in found if ask[0].key not in small]
    checkpoints = last_checkpoints(large)
    tails = each(Tie, [_tail(*ask, checkpoint) for ask, checkpoint in zip(large, checkpoints, strict=True)])
    for ask, checkpoint, ties in zip(large, checkpoints, tails, strict=True):
        standing = found[ask] = Standing(**checkpoint["standing"]) if checkpoint else Standing()
        standing.exact = len(ties) < _longest_tail(ask[0])
        for tie in in_order(ties):
            standing.add(tie)
    return found


def _longest_tail(subject: Subject) -> int:
    return 2 * limits.BLOCK * min(len(subject.members), TIES_A_TOKEN)


def _tail(subject: Subject, before: datetime, checkpoint: Doc | None) -> list[Doc]:
    started = {"$lt": before} | ({"$gt": checkpoint["through"]} if checkpoint else {})
    return [
        {"$match": tied_to([subject]) | {"started_at": started}},
        {"$sort": dict(ORDER)},
        {"$limit": _longest_tail(subject)},
        {"$project": INDEXED},
    ]
