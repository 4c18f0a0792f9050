// What every page shares: the loading bar, toasts, failed parts, confirmations and the search shortcut.
(() => {
  const TOAST_MS = 8000;
  const FAILURES = {
    403: "That was refused. Your role may not allow it, or the page is out of date.",
    404: "That no longer exists.",
    429: "Too many requests. Wait a moment.",
  };

  function toast(text, level) {
    const toasts = document.getElementById("toasts");
    // A polling row fails again and again; say it once.
    if ([...toasts.children].some((shown) => shown.textContent === text)) return;
    const note = document.createElement("div");
    note.className = `alert alert-${level}`;
    note.setAttribute("role", level === "danger" ? "alert" : "status");
    note.textContent = text;
    note.addEventListener("click", () => note.remove());
    toasts.append(note);
    setTimeout(() => note.remove(), TOAST_MS);
  }

  // A view shows one with django-htmx's trigger_client_event(response, "toast", {"text": ...}).
  document.addEventListener("toast", ({ detail }) => toast(detail.text, detail.level ?? "success"));
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) =>
    toast(FAILURES[xhr.status] ?? `That did not work (error ${xhr.status}). Try again.`, "danger"),
  );
  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(name, () => toast("The server cannot be reached.", "danger"));
  }

  function showFailed(part, failed) {
    part.querySelector("[data-loading]").hidden = failed;
    part.querySelector("[data-failed]").hidden = !failed;
  }
  for (const name of ["htmx:responseError", "htmx:sendError"]) {
    document.addEventListener(name, ({ target }) => {
      if (target.matches("[data-lazy]")) showFailed(target, true);
    });
  }
  document.addEventListener("click", ({ target }) => {
    const part = target.closest("[data-again]")?.closest("[data-lazy]");
    if (!part) return;
    showFailed(part, false);
    htmx.trigger(part, "again");
  });

  document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  let waiting = 0;
  function countWaiting(change) {
    waiting += change;
    document.getElementById("loading-bar").hidden = waiting === 0;
  }
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (!detail.requestConfig.triggeringEvent) return; // Polling is not something the user waits for.
    countWaiting(1);
    detail.xhr.addEventListener("loadend", () => countWaiting(-1));
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target.closest?.("input, textarea, select, [contenteditable]");
    const box = document.querySelector(".shell-search input[name=q]");
    if (event.key !== "/" || typing || !box || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
})();
