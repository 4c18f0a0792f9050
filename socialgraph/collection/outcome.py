"""A finished look-up, on its way to the writer."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from generators.contract.errors import BrokenContract
from generators.contract.results import ABSENT, Found, NoGraph, Result
from generators.processor import Hop, refused
from generators.transport.meter import Meter
from socialgraph.collection.planner import Planned, plan
from socialgraph.collection.queue import target_id
from socialgraph.mongo import Doc, now

HOP = "hop"


@dataclass(frozen=True, slots=True)
class Outcome:
    item: Doc
    # What every listed URL that awaits the target takes: {at, status, cause, attempted}, and by status
    # `retry_after`, `leads_to` {target, platform, url} or, once stored, `links`. The work item keeps it.
    verdict: Doc
    plan: list[Planned] = field(default_factory=list)
    # None when an earlier look-up is reused.
    meter: Meter | None = None
    provider: str | None = None

    @property
    def target(self) -> str:
        return str(self.item["_id"])


def of_result(item: Doc, result: Result | Hop, at: datetime, meter: Meter, provider: str | None) -> Outcome:
    planned: list[Planned] = []
    if isinstance(result, Found):
        try:
            planned = plan(result.graph)
        except BrokenContract as broken:
            result = refused(broken)
    if isinstance(result, Hop):
        leads_to = {"target": target_id(result.target), "platform": result.target.platform, "url": result.url}
        verdict = {"at": at, "status": HOP, "cause": None, "attempted": True, "leads_to": leads_to}
    else:
        verdict = {"at": at, "status": result.status, "cause": result.cause, "attempted": result.attempted}
    if isinstance(result, NoGraph) and result.retry_after:
        verdict["retry_after"] = result.retry_after
    return Outcome(item, verdict, planned, meter, provider)


def reused(item: Doc, seconds: float) -> Outcome | None:
    """The item's last look-up, if it is a recent answer and nobody has asked for a new one."""
    verdict, moment = item.get("verdict"), now()
    if not verdict or verdict["status"] not in ("ok", HOP, *ABSENT) or superseded(item, verdict):
        return None
    retry_is_due = any(at <= moment for at in item.get("retries", ()))
    recent = verdict["at"] > moment - timedelta(seconds=seconds)
    return Outcome(item, verdict) if recent and not retry_is_due else None


def superseded(item: Doc, verdict: Doc) -> bool:
    """Whether a recollection was asked for after the look-up began."""
    return "not_before" in item and bool(verdict["at"] < item["not_before"])
