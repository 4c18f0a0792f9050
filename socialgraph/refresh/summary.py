"""What a run of refresh did."""

import threading
from collections import Counter
from dataclasses import dataclass, field

from socialgraph.mongo import Doc
from socialgraph.refresh.reading import Reading


@dataclass
class Summary:
    # Objects, by the status of their reading.
    statuses: Counter[str] = field(default_factory=Counter)
    # Dated changes, by field.
    changes: Counter[str] = field(default_factory=Counter)
    calls: float = 0
    dollars: float = 0
    # By platform, the cause for which it stopped before its end.
    hindered: dict[str, str] = field(default_factory=dict)
    # The platforms run side by side.
    _adding: threading.Lock = field(default_factory=threading.Lock)

    def add(self, readings: list[Reading], dated: list[Doc]) -> None:
        with self._adding:
            self.statuses.update(reading.status for reading in readings)
            self.changes.update(change["field"] for change in dated)
            self.calls += sum(reading.meter.calls for reading in readings)
            self.dollars += sum(reading.meter.dollars for reading in readings)

    @property
    def done(self) -> int:
        with self._adding:
            return self.statuses.total()
