from socialgraph.alerts import delivery, digest, troubles, watching
from socialgraph.schedule import Chore

CHORES = [
    Chore("alerts.deliver", delivery.send_due, 2, alone=False),
    Chore("alerts.troubles", troubles.check, 10),
    Chore("alerts.digest", digest.send_if_due, 30),
    Chore("alerts.refresh", watching.refresh_accounts, 60),
]
