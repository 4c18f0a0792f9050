"""Sees a batch into the database, whatever goes wrong. One bad outcome does not sink the others."""

import logging
import threading
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

from bson import ObjectId
from bson.errors import BSONError
from pymongo.errors import PyMongoError

from socialgraph.collection import ledger, writer
from socialgraph.collection.outcome import Outcome
from socialgraph.mongo import in_transaction, is_outage

log = logging.getLogger(__name__)


@dataclass
class Summary:
    # Listed URLs that got a result, by status.
    statuses: Counter[str] = field(default_factory=Counter)
    look_ups: int = 0
    calls: float = 0
    credits: float = 0
    dollars: float = 0


class Store:
    def __init__(self, owner: ObjectId, summary: Summary) -> None:
        self.summary = summary
        # Set to stop waiting for a database that is away.
        self.abandon = threading.Event()
        self._owner = owner
        self._counting = threading.Lock()

    def __call__(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Returns the outcomes that more tokens still await."""
        try:
            return self._write(outcomes)
        except Exception as error:
            if len(outcomes) > 1:
                half = len(outcomes) // 2
                return self(outcomes[:half]) + self(outcomes[half:])
            log.exception("A result could not be stored")
            cause = "database_failure" if isinstance(error, PyMongoError | BSONError) else "crash"
            verdict = {"at": outcomes[0].verdict["at"], "status": "error", "cause": cause, "attempted": True}
            return self._write([replace(outcomes[0], verdict=verdict, plan=[])])

    def _write(self, outcomes: list[Outcome]) -> list[Outcome]:
        while True:
            try:
                written = in_transaction(partial(writer.write, owner=self._owner, outcomes=outcomes))
                break
            except PyMongoError as error:
                if not is_outage(error):
                    raise
                log.warning("The database is away; the results wait (%s)", type(error).__name__)
                if self.abandon.wait(0.5):
                    return []
        self._count(written)
        return written.unfinished

    def _count(self, written: writer.Written) -> None:
        with self._counting:
            self.summary.statuses.update(result["status"] for result in written.results)
            self.summary.look_ups += len(written.attempts)
            for attempt in written.attempts:
                self.summary.calls += attempt["calls"]
                self.summary.credits += attempt["credits"]
                self.summary.dollars += attempt["dollars"]
        try:
            ledger.tally(written.attempts)
        except PyMongoError:
            log.warning("The hourly sums miss %d attempts; the ledger has them", len(written.attempts))
