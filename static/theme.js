// Runs before the first paint, so a dark page never flashes white. Canvases listen for "themechange".
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  function apply() {
    root.dataset.bsTheme = localStorage.getItem("theme") ?? systemTheme();
    document.dispatchEvent(new CustomEvent("themechange", { bubbles: true }));
  }

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-toggle]")) return;
    const chosen = root.dataset.bsTheme === "dark" ? "light" : "dark";
    // Choosing the system's own theme goes back to following the system.
    if (chosen === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", chosen);
    apply();
  });
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
  apply();
})();
