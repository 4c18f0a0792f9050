// Draws each [data-drawing] from its JSON, on load and after HTMX swaps one in.
import { fit, mount, show } from "../graph/canvas.js";

function drawAll() {
  for (const container of document.querySelectorAll("[data-drawing]:empty")) {
    const cy = mount(container);
    show(cy, JSON.parse(container.dataset.drawing));
    fit(cy);
    cy.on("resize", () => fit(cy));
  }
}

document.addEventListener("htmx:beforeCleanupElement", ({ target }) => target.cytoscape?.destroy());
document.addEventListener("htmx:afterSwap", drawAll);
drawAll();
