"""What would be stored for a token that lists the first post of a chain."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from generators.contract.graph import MAX_CHAIN_LENGTH, Bundle, Graph, follow
from socialgraph.collection.planner import Planned, in_order, plan
from socialgraph.graph.drawing import RELATION_OF_DEPTH, Drawing, Edge, Node, relation_of
from socialgraph.lab import things
from socialgraph.mongo import Doc

# Enough to see the cap at work.
LONGEST = MAX_CHAIN_LENGTH + 2
ENTRY_URL = "https://x.com/i/status/1"
TOKEN = "The token"


@dataclass(frozen=True)
class Scenario:
    # A letter for each post, the listed one first. Equal letters are one object, and "" is none.
    authors: Sequence[str]
    venues: Sequence[str]
    # From a venue's letter to an account's.
    founders: Mapping[str, str] = field(default_factory=dict)
    # Whether the last post quotes one that is gone.
    deleted: bool = False


@dataclass(frozen=True)
class Outcome:
    # The links, with names in place of ids. Each also has `why`.
    links: list[Doc]
    appearances: int
    notes: list[str]
    drawing: Drawing


def graph_of(scenario: Scenario) -> Graph:
    length = len(scenario.authors)

    def read(place: int) -> tuple[Bundle, int | None]:
        author, venue = scenario.authors[place], scenario.venues[place]
        founder = scenario.founders.get(venue)
        bundle = Bundle(
            content=things.post(place + 1),
            creator=things.account(author) if author else None,
            venue=things.venue(venue, things.account(founder) if founder else None) if venue else None,
        )
        return bundle, place + 1 if place + 1 < length or scenario.deleted else None

    async def step(place: int) -> tuple[Bundle, int | None] | None:
        return read(place) if place < length else None

    return asyncio.run(follow(*read(0), step))


def outcome_of(scenario: Scenario) -> Outcome:
    graph = graph_of(scenario)
    planned, bundles = plan(graph), in_order(graph)
    roles: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for place, bundle in enumerate(bundles):
        for name, role in _roles(bundle, place):
            roles[name].append((place, role))
    links = [_link(each, roles[each.object.platform_key]) for each in planned]
    notes = list(_notes(planned, len(bundles)))
    return Outcome(links, sum(map(len, roles.values())), notes, _drawing(planned))


def _roles(bundle: Bundle, place: int) -> Iterator[tuple[str, str]]:
    post = f"post {place + 1}"
    if bundle.content:
        yield bundle.content.platform_key, f"quoted by post {place}" if place else "the listed post"
    if bundle.creator:
        yield bundle.creator.platform_key, f"author of {post}"
    if bundle.venue:
        yield bundle.venue.platform_key, f"venue of {post}"
        if bundle.venue.creator:
            yield bundle.venue.creator.platform_key, f"founder of the venue of {post}"


def _link(planned: Planned, roles: list[tuple[int, str]]) -> Doc:
    thing, (place, first) = planned.object, roles[0]
    return {
        "object": thing.kind,
        "object_id": thing.platform_key,
        "platform": thing.platform,
        "subtype": thing.subtype,
        "link_depth": planned.link_depth,
        "handle": getattr(thing, "handle", None),
        "why": first,
        "folded": [role for _, role in roles[1:]],
        "capped_from": place if place > planned.link_depth else None,
    }


def _notes(planned: list[Planned], followed: int) -> Iterator[str]:
    if followed > 2:
        yield (
            "Depth stops at 1, however many quotes away an object is. The true length, "
            f"{followed} posts, is read from parent_content_id."
        )
    originals = {each.original for each in planned}
    if "capped" in originals:
        yield (
            f"A chain is followed for {MAX_CHAIN_LENGTH} posts. Post {followed} records that it was capped, "
            "and nothing beyond it is fetched or linked."
        )
    if "unavailable" in originals:
        yield (
            "The deleted post gets no object and no link. "
            f"Post {followed} records that its original is unavailable."
        )


def _drawing(planned: list[Planned]) -> Drawing:
    nodes, edges = [Node(id=TOKEN, kind="token", label=TOKEN, start=True)], []
    for each in planned:
        kind, name = each.object.kind, each.object.platform_key
        nodes.append(Node(id=name, kind=kind, label=name, via=TOKEN))
        edges.append(Edge(TOKEN, name, RELATION_OF_DEPTH[each.link_depth]))
        edges += [Edge(name, key[2], relation_of(kind, by)) for by, key in each.references.items() if key]
    return Drawing(nodes, edges)
