"""Shapes of graph. Whether each passes is the planner's to say."""

from dataclasses import dataclass, replace

from generators.contract.errors import BrokenContract
from generators.contract.graph import Bundle, Graph
from socialgraph.collection.planner import plan
from socialgraph.graph.drawing import Drawing, Edge, Node
from socialgraph.lab.things import account, post, venue


@dataclass(frozen=True)
class Shape:
    title: str
    graph: Graph


@dataclass(frozen=True)
class Verdict:
    shape: Shape
    drawing: Drawing
    depths: list[int]
    refusal: BrokenContract | None


def _shape(title: str, *bundles: Bundle, root: str = "a") -> Shape:
    return Shape(title, Graph(root, bundles))


def _post(ref: str, number: int, author: str, quotes: str | None = None) -> Bundle:
    return Bundle(ref=ref, parent_ref=quotes, content=post(number), creator=account(author))


SHAPES = (
    _shape("A profile alone", Bundle(ref="a", creator=account("A"))),
    _shape("A venue and its founder", Bundle(ref="a", venue=venue("V", account("A")))),
    _shape("The author founded the venue", replace(_post("a", 1, "A"), venue=venue("V", account("A")))),
    _shape("A quote of a quote", _post("a", 1, "A", "b"), _post("b", 2, "B", "c"), _post("c", 3, "C")),
    _shape("An author quotes themself", _post("a", 1, "A", "b"), _post("b", 2, "A")),
    _shape("The original was deleted", replace(_post("a", 1, "A"), original="unavailable")),
    _shape(
        "The author in a bundle apart",
        Bundle(ref="a", content=post(1)),
        Bundle(ref="b", creator=account("A")),
    ),
    _shape("A branch", _post("a", 1, "A", "b"), _post("b", 2, "B"), _post("c", 3, "C", "b")),
    _shape("A cycle", _post("a", 1, "A", "b"), _post("b", 2, "B", "a")),
    _shape("The original points at the quote", _post("a", 1, "A"), _post("b", 2, "B", "a")),
    _shape("A root that is not there", _post("a", 1, "A"), root="z"),
    _shape("A parent with no content", _post("a", 1, "A", "b"), Bundle(ref="b", creator=account("B"))),
    _shape("A parent that is not there", _post("a", 1, "A", "z")),
    _shape("An empty bundle", _post("a", 1, "A", "b"), Bundle(ref="b")),
    _shape("One ref used twice", _post("a", 1, "A", "b"), _post("b", 2, "B"), _post("b", 3, "C")),
)


def verdict_on(shape: Shape) -> Verdict:
    drawing = _drawing(shape.graph)
    try:
        return Verdict(shape, drawing, [each.link_depth for each in plan(shape.graph)], None)
    except BrokenContract as refusal:
        return Verdict(shape, drawing, [], refusal)


def _lines(bundle: Bundle) -> list[str]:
    names = [each.platform_key for each in bundle.objects()] or ["(empty)"]
    return [*names, "(original", f"{bundle.original})"] if bundle.original else names


def _drawing(graph: Graph) -> Drawing:
    """A node for each bundle, and an edge for each `parent_ref`."""
    refs = [bundle.ref for bundle in graph.bundles]
    named = [graph.root_ref, *filter(None, (bundle.parent_ref for bundle in graph.bundles))]
    missing = [ref for ref in named if ref not in refs]
    lines = [_lines(bundle) for bundle in graph.bundles]
    lines += [["(missing)"] for _ in missing]
    refs += missing
    nodes = [
        Node(
            id=str(place),
            kind="missing" if ref in missing else "bundle",
            label="\n".join([f"{ref} (root)" if ref == graph.root_ref else ref, *lines[place]]),
            cell=(place, 0),
        )
        for place, ref in enumerate(refs)
    ]
    edges = [
        Edge(str(place), str(refs.index(bundle.parent_ref)), "original")
        for place, bundle in enumerate(graph.bundles)
        if bundle.parent_ref
    ]
    return Drawing(nodes, edges)
