"""What a block of code asks of MongoDB, through the ORM or through pymongo.

with recorded() as commands: ...      then len(commands), or assert_no_scan(commands)
with no_collection_scan(): ...
"""

from contextlib import contextmanager

from django.db import connection
from pymongo import monitoring

PLANNED = {"find", "aggregate", "count", "distinct", "update", "delete", "findAndModify"}
NOT_EXPLAINABLE = {"lsid", "txnNumber", "autocommit", "startTransaction", "readConcern", "writeConcern"}
_recordings = {}


class _Listener(monitoring.CommandListener):
    def started(self, event):
        if event.command_name in PLANNED | {"insert", "getMore", "bulkWrite"}:
            for commands in list(_recordings.values()):
                commands.append(dict(event.command))

    def succeeded(self, event):
        pass

    def failed(self, event):
        pass


monitoring.register(_Listener())


@contextmanager
def recorded():
    """Yields a list that fills with the reads and writes sent by any thread of this process."""
    commands = []
    _recordings[id(commands)] = commands
    try:
        yield commands
    finally:
        del _recordings[id(commands)]


@contextmanager
def no_collection_scan(allow=()):
    with recorded() as commands:
        yield commands
    assert_no_scan(commands, allow)


def assert_no_scan(commands, allow=()):
    """`allow` names collections that are small by nature."""
    for command in commands:
        verb, collection = next(iter(command.items()))
        if verb in PLANNED and collection not in allow:
            for statement in _statements(command):
                plan = connection.database.command("explain", statement, verbosity="executionStats")
                assert not _scans(plan), f"collection scan: {statement}"


def _statements(command):
    bare = {key: value for key, value in command.items() if key not in NOT_EXPLAINABLE and key[0] != "$"}
    for batch in ("updates", "deletes"):  # Explain takes one write at a time.
        if batch in bare:
            return [{**bare, batch: [one]} for one in bare[batch]]
    return [bare]


def _scans(plan):
    if isinstance(plan, list):
        return any(map(_scans, plan))
    if not isinstance(plan, dict):
        return False
    if plan.get("stage") == "COLLSCAN" or plan.get("collectionScans"):
        return True
    return any(_scans(value) for key, value in plan.items() if key != "rejectedPlans")
