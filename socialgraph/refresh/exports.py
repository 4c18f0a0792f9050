from socialgraph.export.formats import Export
from socialgraph.models.refresh import ObjectChange
from socialgraph.mongo import rows

_COLUMNS = ("id", "object", "object_id", "at", "field", "before", "after", "last_seen_at")

EXPORTS = {"object_changes": Export(_COLUMNS, lambda: rows(ObjectChange).find().sort("_id"))}
