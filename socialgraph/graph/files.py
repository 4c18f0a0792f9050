"""A drawing as a file for other tools."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from socialgraph.graph.drawing import Drawing
from socialgraph.mongo import Doc

_END = ("id", "kind", "label", "where", "key")
_EDGE = ("relation", "entry_url", "note")
COLUMNS = (*(f"source_{name}" for name in _END), *(f"target_{name}" for name in _END), *_EDGE)
_KEYS = {
    "node": dict.fromkeys(_END[1:], "string") | {"members": "int", "hidden": "int"},
    "edge": dict.fromkeys(_EDGE, "string"),
}
# XML has no way to write these, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def edge_rows(drawing: Drawing) -> Iterator[Doc]:
    nodes = {node.id: node for node in drawing.nodes}
    for edge in drawing.edges:
        ends = {"source": nodes[edge.source], "target": nodes[edge.target]}
        row = {f"{end}_{name}": getattr(node, name) for end, node in ends.items() for name in _END}
        yield row | {name: getattr(edge, name) for name in _EDGE}


def graphml(drawing: Drawing) -> str:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for owner, keys in _KEYS.items():
        for name, kind in keys.items():
            SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="directed")
    for node in drawing.nodes:
        _fill(SubElement(graph, "node", id=node.id), node)
    for edge in drawing.edges:
        _fill(SubElement(graph, "edge", source=edge.source, target=edge.target), edge)
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True)


def _fill(element: Element, item: object) -> None:
    for name in _KEYS[element.tag]:
        SubElement(element, "data", key=name).text = _NOT_XML.sub("\ufffd", str(getattr(item, name)))
