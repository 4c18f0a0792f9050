from socialgraph.export.formats import Export
from socialgraph.models.refresh import ObjectChange
from socialgraph.mongo import rows
from socialgraph.refresh.history import CHANGE_COLUMNS

EXPORTS = {"object_changes": Export(CHANGE_COLUMNS, lambda: rows(ObjectChange).find().sort("_id"))}
