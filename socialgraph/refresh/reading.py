"""One object read again, on its way to being stored."""

from dataclasses import dataclass
from datetime import datetime

from generators.contract.errors import Deferred
from generators.contract.objects import Object
from generators.contract.results import ABSENT, NoGraph, NotCalled
from generators.transport.meter import Meter
from socialgraph.mongo import Doc

PUT_OFF = "put_off"
# Nothing leads back to the object, and asking again soon cannot change that.
_DEAD_ENDS = ("no_lasting_invite", "handle_taken", "now_a_short_link", "never_refreshed")


@dataclass(frozen=True, slots=True)
class Reading:
    # As `due.take` gave it.
    stored: Doc
    answer: Object | NoGraph | NotCalled | Deferred
    at: datetime
    meter: Meter
    provider: str | None
    asked_by: str

    @property
    def target(self) -> str:
        return f"{self.stored['object']}:{self.stored['_id']}"

    @property
    def status(self) -> str:
        if isinstance(self.answer, Deferred):
            return PUT_OFF
        if self.is_dead_end:
            return "unsupported"
        return self.answer.status if isinstance(self.answer, NoGraph | NotCalled) else "ok"

    @property
    def cause(self) -> str | None:
        if not isinstance(self.answer, NoGraph | NotCalled):
            return None
        return self.answer.cause.partition(":")[2] if self.is_dead_end else self.answer.cause

    @property
    def is_dead_end(self) -> bool:
        return isinstance(self.answer, NoGraph) and self.answer.cause.partition(":")[2] in _DEAD_ENDS

    @property
    def is_answer(self) -> bool:
        return self.status in ("ok", *ABSENT)

    @property
    def is_attempt(self) -> bool:
        """Whether the ledger is to have it."""
        return self.status != PUT_OFF and (self.meter.attempted or self.is_answer)
