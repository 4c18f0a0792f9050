"""Which sources are broken."""

from socialgraph import wording
from socialgraph.models.feed import Source
from socialgraph.mongo import rows


def broken_sources() -> dict[str, str]:
    """The label of each broken source, with the reason."""
    broken = rows(Source).find({"broken_since": {"$ne": None}})
    return {f"{s['feed']} {s['keyword']}".strip(): wording.cause(s["last_run"]["cause"]) for s in broken}
