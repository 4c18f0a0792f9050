"""Skipped URLs come back once the key, money or generator that they lacked has arrived."""

import asyncio
from dataclasses import dataclass, field
from functools import partial

from generators import router
from generators.contract.errors import Code
from generators.contract.results import SKIPPED
from generators.transport.config import Config
from socialgraph.collection.recollecting import Selection, make_due
from socialgraph.models.attempt import Tally
from socialgraph.models.work_item import BACKLOG
from socialgraph.mongo import Doc, in_transaction, now, rows
from socialgraph.upkeep import marks, openings

MARK = "revival"
NO_GENERATOR = "no_generator"
_WANTING: list[Doc] = [
    {"status": {"$in": SKIPPED}},
    {"status": "unsupported", "cause": NO_GENERATOR},
    {"status": "error", "cause": {"$regex": f"^{Code.CREDENTIAL_MISSING}"}},
]


@dataclass(frozen=True)
class Revivable(Selection):
    opened: openings.Openings = field(kw_only=True)
    new_generator: bool = False

    def query(self) -> Doc:
        maybe = {"$or": [{"source_type": {"$in": self.opened.kinds}}, {"leads_to": {"$exists": True}}]}
        return {"$or": [{"social_urls": {"$elemMatch": wanting | maybe}} for wanting in _WANTING]}

    def matches(self, url: Doc) -> bool:
        word = (url["cause"] or "").partition(":")[0]
        if url["status"] not in SKIPPED and word not in (NO_GENERATOR, Code.CREDENTIAL_MISSING):
            return False
        if "awaits" in url and url["next_attempt_at"] <= now():
            return False
        kinds = {url["source_type"]}
        if "leads_to" in url:
            kinds.add(router.classify(url["leads_to"]).source_type)
        if not kinds.issubset(self.opened.kinds):
            return False
        # A short link does not say which generator its destination lacked.
        return word != NO_GENERATOR or self.new_generator or not self._is_short_link(url)

    def _is_short_link(self, url: Doc) -> bool:
        target = router.classify(url["url"]).target
        return bool(target and self.opened.processor.generators[target.platform].is_hop(target))


def revive(config: Config | None = None) -> int:
    """Returns how many URLs it made due. Tokens are read only when something has changed, or once a day."""
    opened = asyncio.run(openings.find(config or Config.from_environment()))
    midnight = now().replace(hour=0, minute=0, second=0, microsecond=0)
    # A provider may have closed and opened again since the last look. Its skips tell.
    skips = {"hour": {"$gte": midnight}, "provider": {"$in": opened.providers}, "$or": _WANTING}
    seen = {
        "day": midnight,
        "generated": opened.generated,
        "open": opened.kinds,
        "skips": sum(tally["count"] for tally in rows(Tally).find(skips)),
    }
    before = marks.read(MARK)
    if seen == before:
        return 0
    selection = Revivable(opened=opened, new_generator=before.get("generated") != opened.generated)
    again = partial(make_due, selection=selection, priority=BACKLOG, asked_by="upkeep", fresh_from=None)
    count = sum(in_transaction(partial(again, token_ids=ids)) for ids in selection.token_batches())
    marks.write(MARK, seen)
    return count
