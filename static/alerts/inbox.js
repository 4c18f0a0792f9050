(() => {
  // The menu's count follows the list.
  document.addEventListener("htmx:afterSettle", () => {
    const unread = document.getElementById("inbox")?.dataset.unread;
    const link = document.querySelector(".shell-nav a[aria-current]");
    if (unread === undefined || !link) return;
    link.querySelector(".badge")?.remove();
    if (!unread) return;
    const badge = { className: "badge bg-primary-lt", textContent: unread };
    link.append(Object.assign(document.createElement("span"), badge));
  });

  // Rows hold still while a link is about to be clicked or text is being copied.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (!event.target.matches("[data-live]")) return;
    const aiming = document.querySelector(".notification :is(a:hover, a:focus-visible)");
    if (document.hidden || aiming || !getSelection().isCollapsed) event.preventDefault();
  });

  // Following an alert's link reads it.
  for (const name of ["click", "auxclick"]) {
    document.addEventListener(name, ({ target, button: pressed }) => {
      if (pressed > 1) return; // Only the left and middle buttons follow a link.
      const button = target.closest("a")?.closest(".unread")?.querySelector("button[name=number]");
      if (button) navigator.sendBeacon(button.form.action, new FormData(button.form, button));
    });
  }
})();
