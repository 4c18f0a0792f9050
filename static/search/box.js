// The search box as a combobox: focus stays in the box, and the arrow keys choose a suggestion.
(() => {
  const box = document.getElementById("search-box");
  const list = document.getElementById("suggestions");
  const chosen = () => list.querySelector("[aria-selected=true]");

  function choose(option) {
    chosen()?.removeAttribute("aria-selected");
    box.removeAttribute("aria-activedescendant");
    if (!option) return;
    option.setAttribute("aria-selected", "true");
    box.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function show(wanted) {
    list.hidden = !(wanted && list.children.length);
    box.setAttribute("aria-expanded", String(!list.hidden));
    choose(null);
  }

  function move(step) {
    if (list.hidden) show(true);
    const stops = [null, ...list.children];
    choose(stops.at((stops.indexOf(chosen()) + step) % stops.length));
  }

  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else if (event.key === "Enter" && chosen()) chosen().click();
    else if (event.key === "Escape" && !list.hidden) show(false);
    else return;
    event.preventDefault();
  });
  box.addEventListener("input", () => choose(null));
  box.addEventListener("focus", () => show(true));
  box.addEventListener("blur", () => show(false));
  list.addEventListener("htmx:afterSwap", () => show(document.activeElement === box));
  // A click must not take the focus, which would close the list under the pointer.
  list.addEventListener("mousedown", (event) => event.preventDefault());
})();
