"""Everything the health page says, in a fixed number of bounded queries."""

from generators.platforms import PLATFORMS
from socialgraph import flags
from socialgraph.health import backlog, problems, totals
from socialgraph.health.providers import all_providers
from socialgraph.models.flag import Flag
from socialgraph.mongo import Doc, now, rows


def report() -> Doc:
    """Dicts, lists, numbers, text and times. `totals` are as old as their `taken_at`; the rest is live."""
    collectors, providers, counted = backlog.collectors(), all_providers(), totals.latest()
    return {
        "at": now(),
        "problems": problems.find(collectors, providers),
        "collectors": collectors,
        "queue": backlog.state(counted.pop("queue")),
        "platforms": _platforms(),
        "providers": providers,
        "totals": counted,
    }


def _platforms() -> list[Doc]:
    names = {flags.platform_paused(platform): platform for platform in PLATFORMS}
    on = {flag["_id"]: flag for flag in rows(Flag).find({"_id": {"$in": list(names)}, "on": True})}
    return [
        {
            "name": platform,
            "paused": {"by": on[name]["changed_by"], "since": on[name]["changed_at"]} if name in on else None,
        }
        for name, platform in names.items()
    ]
