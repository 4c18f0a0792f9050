from socialgraph.collection import heartbeat
from socialgraph.schedule import Chore

CHORES = [Chore("orphans", heartbeat.release_orphans, 600, before_collect=True)]
