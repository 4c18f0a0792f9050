// The side panel and the table. Outside text enters the page only as text nodes.
const OUTWARD = {
  listed: "lists",
  quoted: "reaches by a quote",
  matched: "matched by a reviewer to",
  original: "quotes",
  author: "written by",
  venue: "posted in",
  founder: "founded by",
};
const INWARD = {
  listed: "listed by",
  quoted: "only quoted by",
  matched: "matched by a reviewer to",
  original: "quoted by",
  author: "wrote",
  venue: "holds",
  founder: "founded",
};

function tag(name, attributes, ...children) {
  const element = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.filter(Boolean));
  return element;
}

const isolated = (text) => tag("bdi", {}, text);
const quiet = (...children) => tag("span", { class: "text-secondary" }, ...children);
const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const kindOf = (node) => `${node.kind[0].toUpperCase()}${node.kind.slice(1)} on ${node.where}`;

function button(action, node, attributes, ...children) {
  return tag("button", { type: "button", "data-action": action, "data-node": node.id, ...attributes }, ...children);
}

const pick = (node) => button("pick", node, { class: "graph-pick" }, isolated(node.label));

function actions(node) {
  const act = (action, words) =>
    button(action, node, { class: "btn btn-sm", "aria-label": `${words}: ${node.label}` }, words);
  return [node.can_open && act("open", node.pages ? "Show more" : "Expand"), node.can_close && act("close", "Collapse")];
}

function edgeLine(words, other, edge) {
  const note = edge.note && tag("div", { class: "small text-secondary" }, isolated(edge.note));
  return tag("li", { title: edge.entry_url }, quiet(`${words} `), other, note);
}

export function panel(node, { nodes, edges }) {
  const byId = new Map(nodes.map((each) => [each.id, each]));
  const lines = [
    ...edges.filter((e) => e.source === node.id).map((e) => edgeLine(OUTWARD[e.relation], pick(byId.get(e.target)), e)),
    ...edges.filter((e) => e.target === node.id).map((e) => edgeLine(INWARD[e.relation], pick(byId.get(e.source)), e)),
  ];
  const start = node.kind === "token" ? `token=${node.id}` : `object=${node.kind}:${node.id}`;
  const beyond = node.can_open ? "" : ", left out by the controls or the size limit";
  return [
    quiet(kindOf(node)),
    tag("h2", { class: "h3 mb-2" }, tag("a", { href: node.url }, isolated(node.label))),
    tag("div", { class: "btn-list mb-3" }, ...actions(node), !node.start && tag("a", { class: "btn btn-sm", href: `?${start}` }, "Start here")),
    tag("dl", {}, ...node.facts.flatMap(([name, value]) => [tag("dt", {}, name), tag("dd", {}, isolated(value))])),
    node.hidden > 0 && tag("p", {}, `${counted(node.hidden, "hidden neighbour")}${beyond}.`),
    tag("ul", { class: "list-unstyled d-grid gap-1 mb-0" }, ...lines),
  ].filter(Boolean);
}

export function tableRows({ nodes, edges }) {
  const labels = new Map(nodes.map((node) => [node.id, node.label]));
  const outward = Map.groupBy(edges, (edge) => edge.source);
  const line = (edge) => edgeLine(OUTWARD[edge.relation], isolated(labels.get(edge.target)), edge);
  return nodes.map((node) =>
    tag(
      "tr",
      {},
      tag("th", { scope: "row" }, pick(node)),
      tag("td", {}, kindOf(node), node.members > 1 && quiet(`, ${node.members} approved as one`)),
      tag("td", {}, tag("ul", { class: "list-unstyled mb-0" }, ...(outward.get(node.id) ?? []).map(line))),
      tag("td", { class: "text-end" }, node.hidden ? number(node.hidden) : quiet("–")),
      tag("td", {}, tag("div", { class: "btn-list" }, ...actions(node))),
    ),
  );
}
