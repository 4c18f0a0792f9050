from socialgraph.feeds.running import start_due
from socialgraph.schedule import Chore

CHORES = [Chore("feeds", start_due, 1, alone=False)]
