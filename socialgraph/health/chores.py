from socialgraph.health import backlog, problems, totals
from socialgraph.health.providers import all_providers
from socialgraph.schedule import Chore


def count_problems() -> None:
    found = problems.find(backlog.collectors(), all_providers())
    # This runs beside a collector, which may not have had its first heartbeat yet.
    problems.keep_count([problem for problem in found if problem["provider"]])


CHORES = [Chore("health.totals", totals.renew_if_rested, 15), Chore("health.problems", count_problems, 15)]
