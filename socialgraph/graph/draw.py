"""A view as nodes and edges. Every tie between two drawn nodes is drawn."""

from collections import Counter
from collections.abc import Iterator

from bson import ObjectId

from socialgraph.graph import describe, first_tokens
from socialgraph.graph.drawing import Drawing, Edge, relation_of
from socialgraph.graph.view import MAX_NODES, MAX_PAGES, MAX_TIES_A_HOP, View
from socialgraph.graph.walk import Walk


def draw(view: View) -> Drawing:
    """Raises `NoSuchStart`."""
    walk = Walk(view)
    known, shown = walk.known, walk.shown
    objects = [id for id in shown if id in known.objects]
    known.read_referenced(objects)
    hidden = _hidden_tokens(walk, objects)
    bringers = {each.via for each in shown.values()}
    nodes = []
    for id, each in shown.items():
        node = describe.token(known.tokens[id]) if id in known.tokens else describe.stored(known, id)
        node.start = id == walk.start
        node.via = str(each.via) if each.via else None
        node.hidden = hidden[id] + len({other for other, _ in walk.objects_of(id)} - shown.keys())
        room = len(shown) < MAX_NODES and each.pages < MAX_PAGES
        node.can_open = room and node.hidden > 0 and not each.exhausted
        node.can_close = id in bringers
        node.pages = each.pages
        nodes.append(node)
    return Drawing(nodes, list(dict.fromkeys(_edges(walk))), _notice(walk))


def _hidden_tokens(walk: Walk, objects: list[ObjectId]) -> Counter[ObjectId]:
    known = walk.known
    hidden = Counter({id: known.token_count(id) for id in objects})
    for token in walk.shown.keys() & known.tokens.keys():
        hidden.subtract(known.counted[token] & walk.shown.keys())
    for id, tokens in first_tokens.matched(known, dict.fromkeys(objects, MAX_NODES)).items():
        hidden[id] += len(set(tokens) - walk.shown.keys())
    return +hidden


def _edges(walk: Walk) -> Iterator[Edge]:
    known = walk.known
    for id in walk.shown:
        if id in known.tokens:
            yield from (
                describe.tie(known, ties) for node, ties in known.reach[id].items() if node in walk.shown
            )
            continue
        for name, other in known.references(id):
            if (node := known.node_of(other)) in walk.shown and node != id:
                yield Edge(str(id), str(node), relation_of(known.objects[id]["object"], name))


def _notice(walk: Walk) -> str:
    if len(walk.shown) == MAX_NODES:
        return f"A graph holds at most {MAX_NODES} nodes. Collapse one, or narrow it with the controls."
    if walk.cut_at:
        return f"Hops stopped at {walk.cut_at} nodes. Open a node to see more, or narrow the graph."
    if walk.known.ties_cut:
        return f"These tokens have over {MAX_TIES_A_HOP:,} links, and the rest were not read."
    longest = max((walk.known.longest_chain.get(id, 0) for id in walk.shown), default=0)
    if longest > walk.view.chain and not walk.view.listed:
        return f"A quote chain here has {longest} posts. Raise the chain length to see it all."
    return ""
