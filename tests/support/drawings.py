"""Stored graphs of realistic shapes, and ways to read a drawing in Python and in the browser."""

from itertools import combinations

from generators.contract.graph import Bundle, chain
from socialgraph.graph.draw import draw
from socialgraph.graph.view import View
from socialgraph.intake.store import add_tokens
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import rows
from tests.support.graphs import PERSON, account, content, day, new_token, resolve

POST = "https://x.com/poster/status/1"


def tokens(names, urls, first_day=0):
    new = [new_token(name, urls, day(first_day + place)) for place, name in enumerate(names)]
    return [added.token_id for added in add_tokens(new, PERSON)]


def numbered(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def profile(handle):
    return f"https://x.com/{handle}"


def collect_profiles(*handles):
    for handle in handles:
        resolve(profile(handle), chain(Bundle(creator=account(handle, handle))), at=day(0), follow=False)


def collect_chain(length, url=POST):
    """Post 1 by @a1, which quotes post 2 by @a2, and so on."""
    bundles = [
        Bundle(content=content(str(n)), creator=account(f"a{n}", f"a{n}")) for n in range(1, length + 1)
    ]
    resolve(url, chain(*bundles), at=day(0), follow=False)


def id_of(key, kind="account"):
    return rows(MODEL_OF[kind]).find_one({"platform_key": key})["_id"]


def nodes_of(start, kind="token", **controls):
    """By label, less a token's symbol."""
    return {node.label.split(" (")[0]: node for node in draw(View(kind, start, **controls)).nodes}


def edges_of(start, kind="token", **controls):
    drawing = draw(View(kind, start, **controls))
    name = {node.id: node.label.split(" (")[0] for node in drawing.nodes}
    return {(name[edge.source], edge.relation, name[edge.target]): edge for edge in drawing.edges}


def on_canvas(page, expression):
    return page.locator(".graph-canvas").first.evaluate(f"({{ cytoscape: cy }}) => {expression}")


def piled_up(page):
    """The pairs of nodes whose boxes, labels included, overlap. The halo of a picked node is left out."""
    boxes = on_canvas(
        page,
        "cy.nodes().removeClass('picked').map(n => ({ label: n.data('label'), ...n.boundingBox() }))",
    )
    assert len(boxes) > 1
    return [
        (a["label"], b["label"])
        for a, b in combinations(boxes, 2)
        if a["x1"] < b["x2"] and b["x1"] < a["x2"] and a["y1"] < b["y2"] and b["y1"] < a["y2"]
    ]
