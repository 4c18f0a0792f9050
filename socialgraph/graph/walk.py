"""Chooses the nodes: first by hops from the start, then by what was opened."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from bson import ObjectId

from socialgraph.graph import chains, first_tokens
from socialgraph.graph.known import Known
from socialgraph.graph.view import HUB, MAX_NODES, PAGE, View


class NoSuchStart(LookupError):
    pass


@dataclass
class Shown:
    via: ObjectId | None
    # Which post of a quote chain it belongs to.
    place: int = 1
    # How many pages of its neighbours were looked at, and whether there was no more.
    pages: int = 0
    exhausted: bool = False


class Walk:
    def __init__(self, view: View) -> None:
        self.view = view
        self.known = Known(view)
        self.start = self._read_start()
        self.shown = {self.start: Shown(None)}
        # The limit on nodes that left something out.
        self.cut_at = 0
        self._limit = view.unasked_nodes
        self._hop()
        self._limit = MAX_NODES
        self._open()

    def _read_start(self) -> ObjectId:
        view, known = self.view, self.known
        if view.kind == "token":
            known.read_tokens([view.start])
        else:
            known.read_objects([{"object": view.kind, "object_id": view.start}])
        if view.start not in (known.tokens if view.kind == "token" else known.objects):
            raise NoSuchStart
        return known.node_of(view.start)

    def _hop(self) -> None:
        done = 0
        if self.view.kind == "content" and self.start not in self.view.closed:
            self._add_originals()
        for _ in range(self.view.hops):
            edge, done = list(self.shown)[done:], len(self.shown)
            self._expand({id: 1 for id in edge if id not in self.view.closed and not self._is_hub(id)})

    def _open(self) -> None:
        while asked := {
            id: pages
            for id, pages in self.view.opened.items()
            if id in self.shown and id not in self.view.closed and self.shown[id].pages < pages
        }:
            self._expand(asked)

    def _is_hub(self, id: ObjectId) -> bool:
        return id != self.start and id in self.known.objects and self.known.token_count(id) > HUB

    def _add_originals(self) -> None:
        ids = chains.originals(self.view.start, self.view.posts - 1)
        self.known.read_objects({"object": "content", "object_id": id} for id in ids)
        for place, id in enumerate(ids, 2):
            self._add(self.known.node_of(id), next(reversed(self.shown)), place)

    def _expand(self, pages: dict[ObjectId, int]) -> None:
        known = self.known
        objects = [id for id in pages if id in known.objects]
        known.read_referenced(objects)
        for id in pages:
            self.shown[id].pages = pages[id]
            fitted = [self._add(node, id, place) for node, place in self.objects_of(id)]
            self.shown[id].exhausted = all(fitted)
        self._add_tokens({id: pages[id] * PAGE for id in objects})

    def objects_of(self, id: ObjectId) -> Iterator[tuple[ObjectId, int]]:
        """The objects next to a node that the filters let through, each with its place in a chain."""
        known = self.known
        if id in known.tokens:
            yield from ((node, ties[0]["place"]) for node, ties in known.reach[id].items())
            return
        for name, other in known.references(id):
            place = self.shown[id].place + (name == chains.PARENT)
            stored = known.objects.get(other)
            if stored and place <= self.view.posts and self.view.platform in ("", stored["platform"]):
                yield known.node_of(other), place

    def _add_tokens(self, sizes: dict[ObjectId, int]) -> None:
        # One more than a page tells whether another page follows.
        beyond = {id: size + 1 for id, size in sizes.items()}
        lists = first_tokens.tied(self.known, beyond), first_tokens.matched(self.known, beyond)
        found = {id: [token for each in lists for token in each.get(id, ())] for id in sizes}
        pages = {id: found[id][:size] for id, size in sizes.items()}
        fresh = dict.fromkeys(token for token in chain(*pages.values()) if token not in self.shown)
        self.known.read_tokens(islice(fresh, MAX_NODES))
        reach = self.known.reach
        others = [id for id in self.shown if id in reach] or [id for id in fresh if id in reach]
        for id, page in pages.items():
            read = [token for token in page if token in reach]
            fitted = [self._add(t, id) for t in read if id in reach[t] and self._overlaps(t, others)]
            self.shown[id].exhausted &= all(fitted) and len(read) == len(found[id])

    def _overlaps(self, token: ObjectId, others: list[ObjectId]) -> bool:
        reach, least = self.known.reach, self.view.overlap
        shared = (reach[token].keys() & reach[other].keys() for other in others if other != token)
        return least == 1 or any(len(objects) >= least for objects in shared)

    def _add(self, id: ObjectId, via: ObjectId, place: int = 1) -> bool:
        """Whether there was room."""
        if id in self.shown:
            self.shown[id].place = min(self.shown[id].place, place)
        elif len(self.shown) < self._limit:
            self.shown[id] = Shown(via, place)
        else:
            self.cut_at = self._limit
        return id in self.shown
