"""What to draw, and the limits of any drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bson import ObjectId

MAX_HOPS = 4
MAX_OVERLAP = 10
# An object with more tokens is one node until it is opened.
HUB = 12
PAGE = 20
# Hops stop well short of `MAX_NODES`: the first view stays readable, and there is room to open a node.
NODES_A_HOP = 30
MAX_NODES = 300
MAX_PAGES = MAX_NODES // PAGE
MAX_CLICKED = 40
MAX_TIES_A_HOP = 10_000


@dataclass(frozen=True)
class View:
    # "token", or a kind of object.
    kind: str
    start: ObjectId
    hops: int = 2
    # How many posts of a quote chain to show, the listed one included.
    chain: int = 3
    overlap: int = 1
    platform: str = ""
    listed: bool = False
    # Leave out what reviewers approved.
    raw: bool = False
    # How many pages of each node's neighbours were asked for.
    opened: Mapping[ObjectId, int] = field(default_factory=dict)
    closed: frozenset[ObjectId] = frozenset()

    @property
    def unasked_nodes(self) -> int:
        return NODES_A_HOP * max(self.hops, 2)

    @property
    def posts(self) -> int:
        return 1 if self.listed else self.chain
