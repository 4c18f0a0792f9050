"""Turns a graph into the objects and links to store. It is pure: the rules lab runs it too."""

from dataclasses import dataclass

from generators.contract.errors import BrokenContract
from generators.contract.graph import Bundle, Graph
from generators.contract.objects import Content, Object, Venue

# Kind, platform and platform_key.
Key = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Planned:
    """One object and its one link."""

    object: Object
    link_depth: int
    # From `creator_id`, `venue_id` and `parent_content_id` to the object meant.
    references: dict[str, Key | None]
    original: str | None = None


def key_of(thing: Object) -> Key:
    return thing.kind, thing.platform, thing.platform_key


def plan(graph: Graph) -> list[Planned]:
    """Each distinct object once, at its shallowest depth. The first is what the URL itself names."""
    bundles = in_order(graph)
    planned: dict[Key, Planned] = {}
    for place, bundle in enumerate(bundles):
        parent = bundles[place + 1].content if place + 1 < len(bundles) else None
        # A venue comes before the author only where there is no content for both to belong to.
        for thing in sorted(bundle.objects(), key=lambda each: each is not (bundle.content or bundle.venue)):
            if key_of(thing) not in planned:
                references = _references(thing, bundle, parent)
                original = bundle.original if isinstance(thing, Content) and not parent else None
                planned[key_of(thing)] = Planned(thing, min(place, 1), references, original)
    return list(planned.values())


def in_order(graph: Graph) -> list[Bundle]:
    """The bundles from the root to the deepest original. Refuses a graph that is not one such chain."""
    by_ref = {bundle.ref: bundle for bundle in graph.bundles}
    if len(by_ref) < len(graph.bundles):
        raise BrokenContract("R-5", "two bundles have the same ref")
    if not by_ref or any(next(bundle.objects(), None) is None for bundle in graph.bundles):
        raise BrokenContract("R-4", "a bundle, or the graph itself, is empty")
    if graph.root_ref not in by_ref:
        raise BrokenContract("R-1", "root_ref names no bundle")
    chain = [by_ref[graph.root_ref]]
    while (ref := chain[-1].parent_ref) is not None:
        if ref not in by_ref or by_ref[ref].content is None:
            raise BrokenContract("R-3", "parent_ref names no bundle that has a content")
        if len(chain) == len(by_ref):
            raise BrokenContract("R-1", "the chain is a cycle")
        chain.append(by_ref[ref])
    if len(chain) < len(by_ref):
        raise BrokenContract("R-1", "a bundle is not reached from root_ref")
    return chain


def _references(thing: Object, bundle: Bundle, parent: Content | None) -> dict[str, Key | None]:
    meant: dict[str, Object | None] = {}
    if isinstance(thing, Venue):
        meant = {"creator_id": thing.creator}
    elif isinstance(thing, Content):
        original = parent if parent and key_of(parent) != key_of(thing) else None
        meant = {"creator_id": bundle.creator, "venue_id": bundle.venue, "parent_content_id": original}
    return {field: key_of(other) if other else None for field, other in meant.items()}
