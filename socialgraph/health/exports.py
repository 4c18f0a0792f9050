from socialgraph.export.formats import Export
from socialgraph.health.attempts import COLUMNS
from socialgraph.models.attempt import Attempt
from socialgraph.mongo import rows

EXPORTS = {"attempts": Export(COLUMNS, lambda: rows(Attempt).find().sort("at"))}
