"""How each source is doing."""

from socialgraph import wording
from socialgraph.feeds.sources import label
from socialgraph.models.feed import Source
from socialgraph.mongo import Doc, rows


def broken_sources() -> dict[str, str]:
    """The label of each broken source, with the reason."""
    broken = rows(Source).find({"broken_since": {"$ne": None}}, {"window": False})
    return {label(source): wording.cause(source["last_run"]["cause"]) for source in broken}


def state(source: Doc) -> str:
    if not source["enabled"]:
        return "off"
    if source["broken_since"]:
        return "broken"
    if source["failing_since"]:
        return "failing"
    return "healthy" if source["last_success_at"] else "seeding"
