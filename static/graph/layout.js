// Places nodes so that no two labels touch. Nodes that already have a place keep it.
import { tangles } from "./tangles.js";

const GAP = 3;
const ATTEMPTS = 10;
// With this many nodes and edges there is time for one attempt only.
const BUSY = 130;
const CELL = { width: 135, height: 85 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const spiral = (step) => ({
  x: 6 * Math.sqrt(step) * Math.cos(step * GOLDEN_ANGLE),
  y: 6 * Math.sqrt(step) * Math.sin(step * GOLDEN_ANGLE),
});
const touch = (a, b) => a.x1 < b.x2 + GAP && b.x1 < a.x2 + GAP && a.y1 < b.y2 + GAP && b.y1 < a.y2 + GAP;

export const placesOf = (cy) => Object.fromEntries(cy.nodes().map((node) => [node.id(), { ...node.position() }]));

export function arrange(cy, kept) {
  const fresh = cy.nodes().difference(kept);
  if (fresh.empty()) return;
  if (fresh.every((node) => node.data("cell"))) {
    fresh.positions((node) => ({ x: node.data("cell")[0] * CELL.width, y: node.data("cell")[1] * CELL.height }));
    return;
  }
  let best = { score: Infinity };
  // The forces stop at the first balance they find, so small graphs get several starts.
  for (let attempt = 0; attempt < Math.min(ATTEMPTS, (BUSY / cy.elements().length) ** 2) && best.score; attempt++) {
    seed(cy, fresh, attempt);
    settle(cy, kept);
    if (kept.empty()) followCanvas(cy);
    separate(kept, fresh);
    const score = tangles(cy);
    if (score < best.score) best = { score, places: placesOf(cy) };
  }
  fresh.positions((node) => best.places[node.id()]);
}

function settle(cy, kept) {
  const fixed = kept.map((node) => ({ nodeId: node.id(), position: { ...node.position() } }));
  const crowd = (edge) => Math.max(edge.source().degree(), edge.target().degree());
  cy.layout({
    name: "fcose",
    quality: "proof",
    randomize: false,
    animate: false,
    fit: false,
    packComponents: false,
    tile: false,
    idealEdgeLength: (edge) => Math.min(80 + 2 * crowd(edge), 140),
    // A quoted object belongs beside its post more than beside the token.
    edgeElasticity: (edge) => (edge.data("relation") === "quoted" ? 0.1 : 0.45),
    nodeRepulsion: 12000,
    numIter: 600,
    fixedNodeConstraint: fixed.length ? fixed : undefined,
  }).run();
}

// A tree of wedges around the start. With no chance in it, one address gives one picture.
function seed(cy, fresh, attempt) {
  const rank = new Map(cy.nodes().map((node, place) => [node, Math.sin(attempt * place * place)]));
  const shuffled = cy.nodes().toArray().sort((a, b) => rank.get(a) - rank.get(b));
  const children = Map.groupBy(shuffled, (node) => node.data("via"));
  const below = (node) => children.get(node.id()) ?? [];
  const weight = (node) => below(node).reduce((sum, child) => sum + weight(child), 1);
  function fan(parent, from, to) {
    const share = (to - from) / (weight(parent) - 1);
    for (const child of below(parent)) {
      const end = from + share * weight(child);
      const { x, y } = parent.position();
      const angle = (from + end) / 2;
      if (fresh.has(child)) child.position({ x: x + 130 * Math.cos(angle), y: y + 130 * Math.sin(angle) });
      const spread = Math.max((end - from) / 2, 0.6);
      fan(child, angle - spread, angle + spread);
      from = end;
    }
  }
  fan(cy.nodes()[0], 0, 2 * Math.PI);
}

// Turns the drawing so that its long side lies along the canvas's, and stretches it to the same shape.
function followCanvas(cy) {
  const points = cy.nodes().map((node) => node.position());
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [mx, my] = [mean((p) => p.x), mean((p) => p.y)];
  const slant = Math.atan2(2 * mean((p) => (p.x - mx) * (p.y - my)), mean((p) => (p.x - mx) ** 2 - (p.y - my) ** 2)) / 2;
  const turn = (cy.width() < cy.height() ? Math.PI / 2 : 0) - slant;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  cy.nodes().positions((node) => {
    const { x, y } = node.position();
    return { x: x * cos - y * sin, y: x * sin + y * cos };
  });
  const { w, h } = cy.nodes().boundingBox();
  const stretch = Math.min(Math.max(Math.sqrt(cy.width() / cy.height() / (w / h)), 0.7), 1.4);
  cy.nodes().positions((node) => ({ x: node.position("x") * stretch, y: node.position("y") / stretch }));
}

// Moves each new node to the nearest spot where it and its label are free. The best connected choose first.
function separate(kept, fresh) {
  const taken = kept.map((node) => node.boundingBox());
  fresh.sort((a, b) => b.degree() - a.degree()).forEach((node) => {
    const { x1, x2, y1, y2 } = node.boundingBox();
    const boxAt = ({ x, y }) => ({ x1: x1 + x, x2: x2 + x, y1: y1 + y, y2: y2 + y });
    for (let step = 0; ; step++) {
      const shift = spiral(step);
      const box = boxAt(shift);
      if (taken.some((other) => touch(box, other))) continue;
      taken.push(box);
      node.shift(shift);
      return;
    }
  });
}
