from socialgraph.schedule import Chore
from socialgraph.upkeep.reclassifying import reclassify
from socialgraph.upkeep.revival import revive

CHORES = [
    Chore("reclassify", reclassify, 3600, before_collect=True),
    Chore("revive", revive, 15, before_collect=True),
]
