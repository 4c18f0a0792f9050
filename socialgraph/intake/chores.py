from socialgraph.intake import uploads
from socialgraph.schedule import Chore

CHORES = [
    Chore("uploads", uploads.run_confirmed, 1, alone=False),
    Chore("old_uploads", uploads.discard_unconfirmed, 3600),
]
