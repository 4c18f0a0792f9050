"""What every reader yields, and the limits they share."""

from collections.abc import Sequence
from typing import NamedTuple

MAX_ROW = 1_000_000
MAX_DEPTH = 20
MAX_COLUMNS = 1000
TOO_LONG = f"the row is longer than {MAX_ROW:,} characters"
TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"


class BadFile(ValueError):
    """Reading cannot go on. Its message is a reason fit to show."""


class Record(NamedTuple):
    """One token's named values, or the problem that kept them from being read."""

    line: int
    names: tuple[str, ...] = ()
    values: Sequence[object] = ()
    problem: str = ""
    sheet: str = ""

    @property
    def place(self) -> str:
        return f"sheet {self.sheet!r}, line {self.line}" if self.sheet else f"line {self.line}"
