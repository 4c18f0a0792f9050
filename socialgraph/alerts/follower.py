"""Raises the alerts that follow from a write. For a bulk import it reads no token, tie or object."""

from socialgraph.alerts import arrivals, listers, new_listings, troubles, watched_changes
from socialgraph.alerts.notifications import raise_all
from socialgraph.changes import entries
from socialgraph.intake.listing import Origin
from socialgraph.mongo import Doc

_TROUBLED = {"error", "skipped_paid"}


def follow(changes: list[Doc]) -> None:
    if any(not (each["created"] or Origin(each["origin"]).is_feed) for each in entries(changes, "tokens")):
        listers.forget_unwatched()  # Adding a discovered token makes it watched.
    news = arrivals.news_in(changes)
    arrivals.remember(news)
    raise_all(new_listings.alerts(changes, news))
    raise_all(watched_changes.of_urls(news))
    raise_all(watched_changes.of_moves(changes))
    raise_all(watched_changes.of_accounts(changes))
    # `collect` runs no chores, and should still tell of what stopped it.
    if any(result["status"] in _TROUBLED for result in entries(changes, "urls")):
        troubles.check()
