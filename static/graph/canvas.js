// Draws the server's nodes and edges. The graph page and the rules lab share it.
import { arrange } from "./layout.js";
import { caption, stylesheet } from "./look.js";

const PADDING = 28;
const LARGEST_FIT = 1.15;

export function mount(container, options = {}) {
  const cy = cytoscape({
    container,
    style: stylesheet(),
    minZoom: 0.1,
    maxZoom: 3,
    autounselectify: true,
    boxSelectionEnabled: false,
    ...options,
  });
  const restyle = () => cy.style(stylesheet());
  document.addEventListener("themechange", restyle);
  cy.on("destroy", () => document.removeEventListener("themechange", restyle));
  cy.on("mouseover", "node", ({ target }) => {
    cy.elements().difference(target.closedNeighborhood()).addClass("dimmed");
    container.title = target.data("label");
  });
  cy.on("mouseout", "node", () => {
    cy.elements().removeClass("dimmed");
    container.title = "";
  });
  container.cytoscape = cy;
  return cy;
}

// `places` gives, by id, the position of each node that is to stay where it was.
export function show(cy, { nodes, edges }, places = {}) {
  cy.elements().remove();
  cy.add([
    ...nodes.map((node) => ({
      data: { ...node, caption: caption(node) },
      position: { x: 0, y: 0, ...places[node.id] },
    })),
    ...edges.map((edge, place) => ({ data: { ...edge, id: `edge-${place}` } })),
  ]);
  arrange(cy, cy.nodes().filter((node) => node.id() in places));
}

export function fit(cy, elements = cy.elements()) {
  cy.fit(elements, PADDING);
  if (cy.zoom() > LARGEST_FIT) cy.zoom(LARGEST_FIT).center(elements);
}

export function inSight(cy, elements) {
  const [box, sight] = [elements.boundingBox(), cy.extent()];
  return box.x1 >= sight.x1 && box.x2 <= sight.x2 && box.y1 >= sight.y1 && box.y2 <= sight.y2;
}
