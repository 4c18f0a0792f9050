from socialgraph.recollection import jobs
from socialgraph.schedule import Chore

CHORES = [Chore("jobs", jobs.advance_all, 1, before_collect=True)]
