// The health page renews itself only while nobody is working in it.
for (const name of ["htmx:beforeRequest", "htmx:beforeSwap"]) {
  document.addEventListener(name, (event) => {
    const health = document.getElementById("health");
    const inUse = health.querySelector(":focus-visible, .health-list:hover") || !getSelection().isCollapsed;
    if (event.detail.requestConfig.elt === health && (document.hidden || inUse)) event.preventDefault();
  });
}
