"""The day's discovered tokens in one alert, led by those that reuse an earlier token's account."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta

from bson import ObjectId
from django.utils.timezone import get_default_timezone

from socialgraph import wording
from socialgraph.alerts.notifications import Alert, Line, object_part, raise_all, token_part
from socialgraph.explorer import leads
from socialgraph.models.arrival import Arrival
from socialgraph.models.tie import Tie
from socialgraph.mongo import in_batches, now, rows
from socialgraph.reading import objects_by_id, tokens_by_id
from socialgraph.upkeep import marks

MARK = "alerts.digest"
SENT_AT = time(9)
SHOWN = 15
AT_ONCE = 5000
_TIE_FIELDS = {"_id": False} | dict.fromkeys(("token_id", "object_id", "started_at"), True)


@dataclass
class _Tally:
    tokens: int = 0
    reusing: int = 0
    # By reused account: how many of the tokens list it, and one of them.
    reuses: Counter[ObjectId] = field(default_factory=Counter)
    example: dict[ObjectId, ObjectId] = field(default_factory=dict)
    # The newest of those that reuse none.
    others: list[ObjectId] = field(default_factory=list)

    def add(self, token_ids: list[ObjectId]) -> None:
        query = {"token_id": {"$in": token_ids}, "object": "account", "link_depth": 0}
        ties = list(rows(Tie).find(query, _TIE_FIELDS, hint="tie_identity", batch_size=AT_ONCE))
        lead_of, reusing = leads.stored({tie["object_id"] for tie in ties}), set()
        for tie in ties:
            listers = lead_of.get(tie["object_id"], leads.NONE)["listers"]
            if listers and listers[0][0] < tie["started_at"]:
                reusing.add(tie["token_id"])
                self.reuses[tie["object_id"]] += 1
                self.example[tie["object_id"]] = tie["token_id"]
        self.tokens += len(token_ids)
        self.reusing += len(reusing)
        self.others = [*self.others, *(id for id in token_ids if id not in reusing)][-SHOWN:]


def last_due(at: datetime) -> datetime:
    local = at.astimezone(get_default_timezone())
    day = local.date() - timedelta(days=local.time() < SENT_AT)
    return datetime.combine(day, SENT_AT, local.tzinfo).astimezone(UTC)


def send_if_due() -> None:
    """It covers all since the last one, so any number of missed days make one digest."""
    until, since = last_due(now()), marks.read(MARK).get("until", datetime.min.replace(tzinfo=UTC))
    if until <= since:
        return
    tally = _Tally()
    found = rows(Arrival).find({"discovered_at": {"$gte": since, "$lt": until}}, ["_id"], batch_size=AT_ONCE)
    for batch in in_batches((each["_id"] for each in found.sort("discovered_at")), AT_ONCE):
        tally.add(batch)
    if tally.tokens:
        title: Line = [
            (f"{wording.counted(tally.tokens, 'token')} discovered", "/?tracking=discovered"),
            f", {tally.reusing:,} with an earlier token's account",
        ]
        raise_all([Alert(f"digest:{until.isoformat()}", "digest", title, _lines(tally))])
    marks.write(MARK, {"until": until})


def _lines(tally: _Tally) -> list[Line]:
    leading = tally.reuses.most_common(SHOWN)
    others = tally.others[::-1][: SHOWN - len(leading)]
    tokens = tokens_by_id([*(tally.example[id] for id, _ in leading), *others])
    accounts = objects_by_id({"object": "account", "object_id": id} for id, _ in leading)
    lines: list[Line] = [
        [
            token_part(tokens[tally.example[id]]),
            f" and {count - 1:,} more reuse " if count > 1 else " reuses ",
            object_part(accounts[id]),
        ]
        for id, count in leading
    ]
    return [*lines, *([token_part(tokens[id])] for id in others)]
