// Draws each [data-drawing] from the JSON inside it, on load and after HTMX swaps one in.
import { fit, mount, show } from "../graph/canvas.js";

function drawAll() {
  for (const container of document.querySelectorAll("[data-drawing]:has(script)")) {
    const drawing = JSON.parse(container.textContent);
    container.replaceChildren();
    const cy = mount(container);
    show(cy, drawing);
    fit(cy);
    cy.on("resize", () => fit(cy));
  }
}

document.addEventListener("htmx:beforeCleanupElement", ({ target }) => target.cytoscape?.destroy());
document.addEventListener("htmx:afterSwap", drawAll);
drawAll();
