from socialgraph.alerts import inbox
from socialgraph.export.formats import Export

EXPORTS = {"notifications": Export(inbox.COLUMNS, lambda: inbox.exported({}))}
