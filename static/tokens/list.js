// The token list refreshes itself only while nobody is working in it.
(() => {
  const results = document.getElementById("token-results");

  function inUse() {
    const selection = getSelection();
    return (
      document.hidden ||
      results.contains(document.activeElement) ||
      results.querySelector("input:checked") ||
      (!selection.isCollapsed && results.contains(selection.anchorNode))
    );
  }

  for (const name of ["htmx:beforeRequest", "htmx:beforeSwap"]) {
    document.addEventListener(name, (event) => {
      if (event.detail.requestConfig.elt.id === "token-poll" && inUse()) event.preventDefault();
    });
  }

  // Only what was chosen goes in the address bar.
  document.getElementById("token-filters").addEventListener("htmx:configRequest", ({ detail }) => {
    for (const [name, value] of [...detail.formData]) if (!value) detail.formData.delete(name);
  });

  results.addEventListener("change", ({ target }) => {
    if (target.id !== "select-all") return;
    for (const box of results.querySelectorAll("input[name=token]")) box.checked = target.checked;
  });
})();
