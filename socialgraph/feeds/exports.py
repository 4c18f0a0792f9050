from socialgraph.export.formats import Export
from socialgraph.feeds import overview
from socialgraph.models.feed import Listing
from socialgraph.mongo import rows

LISTING_COLUMNS = (
    *("id", "source_id", "token_id", "dedup_key", "name", "symbol", "launched_at", "urls", "hash"),
    *("seeding", "first_seen_at", "last_seen_at", "changed_at", "closed_at"),
)

EXPORTS = {
    "feed_sources": Export(overview.SOURCE_COLUMNS, overview.described_sources),
    "feed_runs": Export(overview.RUN_COLUMNS, lambda: overview.run_rows({})),
    "feed_listings": Export(LISTING_COLUMNS, lambda: rows(Listing).find()),
}
