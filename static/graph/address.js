// The address is the whole view. Each function here gives the query of the next one.
const current = () => new URLSearchParams(location.search);
const ids = (query, name) => query.get(name)?.split(".").filter(Boolean) ?? [];
const without = (query, name, id) => ids(query, name).filter((other) => other !== id);

export function changed(values) {
  const query = current();
  for (const [name, value] of Object.entries(values)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  return query;
}

export const picked = () => current().get("node");
export const picking = (id) => changed({ node: id });
export const clicks = (query) => Math.max(ids(query, "open").length, ids(query, "closed").length);

export function opening(node) {
  const open = [...without(current(), "open", node.id), ...Array(node.pages + 1).fill(node.id)];
  return changed({ open: open.join("."), closed: without(current(), "closed", node.id).join("."), node: node.id });
}

export function closing(node) {
  const closed = [...without(current(), "closed", node.id), node.id];
  return changed({ open: without(current(), "open", node.id).join("."), closed: closed.join("."), node: node.id });
}
