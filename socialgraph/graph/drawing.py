"""Nodes and edges, as the browser and the exported files get them."""

from dataclasses import dataclass, field

RELATION_OF_DEPTH = ("listed", "quoted")
MATCHED = "matched"


@dataclass(kw_only=True)
class Node:
    id: str
    kind: str
    label: str
    # The chain of a token, the platform of an object.
    where: str = ""
    key: str = ""
    url: str = ""
    facts: list[tuple[str, str]] = field(default_factory=list)
    start: bool = False
    members: int = 1
    hidden: int = 0
    # Whether opening it can show more, and whether closing it can show less.
    can_open: bool = False
    can_close: bool = False
    # How many pages of its neighbours are drawn.
    pages: int = 0
    # The node through which it came into the drawing.
    via: str | None = None
    # Column and row, in a drawing that lays itself out.
    cell: tuple[float, float] | None = None


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    relation: str
    entry_url: str = ""
    note: str = ""


@dataclass
class Drawing:
    nodes: list[Node]
    edges: list[Edge]
    # What cut it short, in words.
    notice: str = ""


def relation_of(kind: str, reference: str) -> str:
    """The name of the edge for a field such as `creator_id`, on an object of this kind."""
    if reference == "creator_id":
        return "founder" if kind == "venue" else "author"
    return "venue" if reference == "venue_id" else "original"
