// How nodes and edges look. Shape and line carry the meaning; colour repeats it.
const SHAPES = { token: "hexagon", account: "ellipse", venue: "diamond", content: "round-rectangle" };
const LABEL_LENGTH = 22;
const BADGE_HEIGHT = 15;
const letters = new Intl.Segmenter();
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--graph-${name}`).trim();

export function caption({ label, kind, cell }) {
  if (cell) return label;
  // A token's symbol gives way before its name does.
  const text = kind === "token" && label.length > LABEL_LENGTH ? label.replace(/ \([^(]*\)$/, "") : label;
  const parts = Array.from(letters.segment(text), (part) => part.segment);
  return parts.length > LABEL_LENGTH ? `${parts.slice(0, LABEL_LENGTH - 1).join("")}…` : text;
}

const badgeText = (node) => `+${compact.format(node.data("hidden"))}`;
const badgeWidth = (node) => 7 + 6.5 * badgeText(node).length;

function badge(node, fill, ink) {
  const width = badgeWidth(node);
  // Drawn at four times its size, so that it stays sharp when zoomed.
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * 4}" height="${BADGE_HEIGHT * 4}"
    viewBox="0 0 ${width} ${BADGE_HEIGHT}"><rect width="100%" height="100%" rx="7.5" fill="${fill}"/>
    <text x="50%" y="11" text-anchor="middle" font-family="sans-serif" font-size="10" font-weight="700"
    fill="${ink}">${badgeText(node)}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function stylesheet() {
  const [text, surface] = [colour("text"), colour("surface")];
  const line = (name) => ({ "line-color": colour(name), "mid-target-arrow-color": colour(name) });
  const kinds = Object.entries(SHAPES).map(([kind, shape]) => [
    `node[kind="${kind}"]`,
    { shape, "background-color": colour(kind) },
  ]);
  return Object.entries({
    node: {
      width: 24,
      height: 24,
      label: "data(caption)",
      color: text,
      "font-size": 13,
      "min-zoomed-font-size": 5,
      "text-valign": "bottom",
      "text-margin-y": 4,
      "text-wrap": "wrap",
      "text-events": "yes",
      "text-background-color": surface,
      "text-background-opacity": 0.85,
      "text-background-padding": 1,
    },
    ...Object.fromEntries(kinds),
    'node[kind="token"], node[kind="venue"]': { width: 28 },
    'node[kind="bundle"], node[kind="missing"]': {
      shape: "round-rectangle",
      width: 100,
      height: 84,
      "background-opacity": 0,
      "border-width": 1,
      "border-color": colour("strong"),
      "text-valign": "center",
      "text-margin-y": 0,
      "line-height": 1.15,
    },
    'node[kind="missing"]': { "border-style": "dashed" },
    "node[?start]": { width: 40, height: 36, "font-weight": "bold" },
    "node[members > 1]": { "border-width": 6, "border-style": "double", "border-color": text },
    "node[hidden > 0]": {
      "background-image": (node) => badge(node, text, surface),
      "background-width": badgeWidth,
      "background-height": BADGE_HEIGHT,
      "background-position-x": (node) => (node.data("start") ? 28 : 17),
      "background-position-y": -7,
      "background-clip": "none",
      "background-image-containment": "over",
      "bounds-expansion": (node) => [8, badgeWidth(node) - 4, 0, 0],
    },
    "node.picked": { "underlay-color": text, "underlay-opacity": 0.18, "underlay-padding": 7, "underlay-shape": "ellipse" },
    edge: {
      width: 1,
      "curve-style": "bezier",
      // A mark at an edge's end would hide under the label there.
      "mid-target-arrow-shape": "circle",
      "arrow-scale": 0.7,
      ...line("faint"),
    },
    'edge[relation="listed"], edge[relation="quoted"], edge[relation="matched"]': { width: 1.5, "mid-target-arrow-shape": "none" },
    'edge[relation="listed"]': line("strong"),
    'edge[relation="quoted"]': { "line-style": "dashed", "line-dash-pattern": [2, 3] },
    'edge[relation="matched"]': { "line-style": "dashed", "line-dash-pattern": [9, 5], ...line("token") },
    'edge[relation="original"]': { width: 2, "mid-target-arrow-shape": "vee", "arrow-scale": 1.5, ...line("content") },
    ".dimmed": { opacity: 0.2 },
  }).map(([selector, style]) => ({ selector, style }));
}
