// The graph page. Every change is an entry in the browser's history, so Undo and Back are one thing.
import * as address from "./address.js";
import { fit, inSight, mount, show } from "./canvas.js";
import { counted, panel, tableRows } from "./details.js";
import { placesOf } from "./layout.js";
import { colour } from "./look.js";

const LARGEST_PNG = 4000;
const part = (name) => document.getElementById(`graph-${name}`);
const card = document.getElementById("graph");
const cy = mount(part("canvas"));
let state;
let loading;

const nodeOf = (id) => state.nodes.find((node) => node.id === id);
const steps = () => history.state?.steps ?? 0;
const remember = (query = location.search) =>
  history.replaceState({ steps: steps(), places: placesOf(cy) }, "", query);
const complain = (text) => document.dispatchEvent(new CustomEvent("toast", { detail: { text, level: "danger" } }));

function showControls() {
  for (const [name, value] of Object.entries(state.controls)) {
    const control = part("controls").elements[name];
    control[control.type === "checkbox" ? "checked" : "value"] = value;
  }
}

function showPicked() {
  const node = nodeOf(address.picked()) ?? state.nodes[0];
  cy.nodes().removeClass("picked");
  cy.$id(node.id).addClass("picked");
  part("panel").replaceChildren(...panel(node, state));
}

function render(next, places) {
  state = next;
  const alone = state.nodes.length === 1 && !state.nodes[0].can_open;
  part("notice").textContent = state.notice || (alone ? "No links to show. None is collected yet, or the controls hide them." : "");
  cy.resize();
  show(cy, state, places);
  if (!inSight(cy, cy.nodes()) || !places) fit(cy);
  showControls();
  showPicked();
  part("size").textContent = `${counted(state.nodes.length, "node")} and ${counted(state.edges.length, "edge")}`;
  part("rows").replaceChildren(...tableRows(state));
  part("undo").disabled = steps() === 0;
  for (const link of document.querySelectorAll("[data-export]")) link.search = `${location.search}&${link.dataset.export}`;
}

// Gives nothing when the request failed, or when a later one took its place.
async function load(query) {
  loading?.abort();
  const mine = (loading = new AbortController());
  card.ariaBusy = "true";
  try {
    const response = await fetch(`${card.dataset.stateUrl}?${query}`, { signal: mine.signal });
    if (response.redirected) return location.reload(); // To sign in.
    if (response.ok) return await response.json();
    complain(`The graph could not be loaded (error ${response.status}). Try again.`);
  } catch {
    if (mine.signal.aborted) return;
    complain("The server cannot be reached.");
  } finally {
    if (loading === mine) card.ariaBusy = "false";
  }
  showControls();
}

async function go(query, { keepPlaces }) {
  if (address.clicks(query) > card.dataset.maxClicked) {
    return complain(`A view holds ${card.dataset.maxClicked} expansions or collapses. Choose "Start here" on a node.`);
  }
  const next = await load(query);
  if (!next) return;
  remember();
  history.pushState({ steps: steps() + 1 }, "", `?${query}`);
  render(next, keepPlaces ? placesOf(cy) : undefined);
  remember();
}

const ACTIONS = {
  open: (node) => go(address.opening(node), { keepPlaces: true }),
  close: (node) => go(address.closing(node), { keepPlaces: true }),
  pick(node) {
    remember(`?${address.picking(node.id)}`);
    showPicked();
    if (!inSight(cy, cy.$id(node.id))) cy.center(cy.$id(node.id));
  },
};

cy.on("tap", "node", ({ target }) => {
  const node = nodeOf(target.id());
  const again = address.picked() === node.id;
  ACTIONS.pick(node);
  if (again && node.can_close) ACTIONS.close(node);
  else if (node.can_open && (again || !node.pages)) ACTIONS.open(node);
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-action]");
  if (!button) return;
  const { action, node } = button.dataset;
  const home = button.closest("tbody, aside");
  await ACTIONS[action](nodeOf(node));
  // The button was drawn anew, and the keyboard must not lose its place.
  const same = (name) => home.querySelector(`[data-node="${node}"][data-action="${name}"]`);
  (action === "pick" ? part("panel") : (same(action) ?? same("pick") ?? part("panel"))).focus();
});

part("controls").addEventListener("change", () => {
  const controls = [...part("controls").elements].map((control) => [
    control.name,
    control.type === "checkbox" ? control.checked && "1" : control.value,
  ]);
  go(address.changed(Object.fromEntries(controls)), { keepPlaces: false });
});
part("undo").addEventListener("click", () => {
  part("undo").disabled = steps() <= 1; // A second quick click must not leave the page.
  history.back();
});
addEventListener("popstate", async () => {
  const next = await load(new URLSearchParams(location.search));
  if (next) render(next, history.state?.places);
});

part("fit").addEventListener("click", () => fit(cy));
for (const button of document.querySelectorAll("[data-zoom]")) {
  const middle = () => ({ x: cy.width() / 2, y: cy.height() / 2 });
  button.addEventListener("click", () => cy.zoom({ level: cy.zoom() * button.dataset.zoom, renderedPosition: middle() }));
}
part("png").addEventListener("click", () => {
  const { w, h } = cy.elements().boundingBox();
  const href = cy.png({ full: true, bg: colour("surface"), scale: Math.min(2, LARGEST_PNG / Math.max(w, h)) });
  Object.assign(document.createElement("a"), { href, download: "graph.png" }).click();
});

render(JSON.parse(part("state").textContent));
