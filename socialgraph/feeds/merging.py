"""Several readings of one token as one."""

from collections.abc import Iterable

from socialgraph.feeds.entries import storable
from socialgraph.feeds.feed import Row
from socialgraph.intake.listing import NewToken


def merged(*readings: NewToken) -> NewToken:
    """The first name and symbol, the earliest launch, and all the URLs."""
    return readings[0]._replace(
        name=next((each.name for each in readings if each.name), ""),
        symbol=next((each.symbol for each in readings if each.symbol), ""),
        launched_at=min((each.launched_at for each in readings if each.launched_at), default=None),
        urls=storable(url for each in readings for url in each.urls),
    )


def distinct(rows: Iterable[Row]) -> dict[str, Row]:
    """By dedup key. A list can hold one token twice, with different links."""
    found: dict[str, Row] = {}
    for row in rows:
        first = found.get(row.dedup_key)
        found[row.dedup_key] = first._replace(token=merged(first.token, row.token)) if first else row
    return found
