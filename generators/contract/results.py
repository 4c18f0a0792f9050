"""The three shapes of a result. No other combination of graph, call and status can be written down."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from generators.contract.graph import Graph

STATUSES = (
    "pending",
    "ok",
    "invalid",
    "unsupported",
    "skipped_paid",
    "skipped_no_key",
    "not_found",
    "blocked",
    "suspended",
    "error",
)
SKIPPED = ("skipped_paid", "skipped_no_key")
ABSENT = ("not_found", "blocked", "suspended")


@dataclass(frozen=True, slots=True)
class Found:
    status: ClassVar[Literal["ok"]] = "ok"
    cause: ClassVar[None] = None

    graph: Graph
    attempted: bool


@dataclass(frozen=True, slots=True)
class NotCalled:
    attempted: ClassVar[bool] = False

    status: Literal["invalid", "unsupported", "skipped_paid", "skipped_no_key"]
    cause: str


@dataclass(frozen=True, slots=True)
class NoGraph:
    attempted: ClassVar[bool] = True

    status: Literal["not_found", "blocked", "suspended", "error"]
    cause: str
    retry_after: float | None = None


Result = Found | NotCalled | NoGraph
