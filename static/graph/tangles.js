// How hard a drawing is to follow: its crossings, and worse, edges that run over a node they do not touch.
const OVER_A_NODE = 3;
const NEAR = 20;

const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
const cross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

function runsOver([a, b], point) {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / length;
  return along > 1 && along < length - 1 && Math.abs(side(a, b, point)) / length < NEAR;
}

export function tangles(cy) {
  const lines = cy.edges().map((edge) => [edge.source().position(), edge.target().position()]);
  const points = cy.nodes().map((node) => node.position());
  const crossings = (line, place) => lines.slice(place + 1).filter((other) => cross(line, other)).length;
  const covered = (line) => points.filter((point) => runsOver(line, point)).length;
  return lines.reduce((sum, line, place) => sum + crossings(line, place) + OVER_A_NODE * covered(line), 0);
}
