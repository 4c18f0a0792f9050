// The review pages' keys. A control names its key in data-key; of those in view, the last has it.
(() => {
  let leaving = false;
  addEventListener("pageshow", () => (leaving = false));

  // A second press while the first is on its way would be refused as stale.
  document.addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    if (leaving) event.preventDefault();
    leaving = true;
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || leaving) return;
    const typing = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select");
    if (event.key === "Escape") {
      if (typing) typing.blur();
      else for (const radio of document.getElementsByName("verdict")) radio.checked = false;
    }
    if (typing) return;
    const control = [...document.querySelectorAll("[data-key]")].findLast(
      (each) => each.dataset.key === event.key.toLowerCase() && each.checkVisibility(),
    );
    if (!control) return;
    event.preventDefault();
    // While the reasons are open, a digit is a reason and never a member.
    if (control.name === "member" && document.querySelector("[name=verdict]:checked")) return;
    if (control.type === "text") control.focus();
    else control.click();
  });

  // On the way down, so that the preview sees the boxes as they end up.
  document.addEventListener(
    "change",
    ({ target }) => {
      const all = target.name === "everyone" && target.checked ? "member" : target.dataset.tickAll;
      if (all) for (const box of document.getElementsByName(all)) box.checked = target.checked;
      const everyone = document.querySelector("[name=everyone]");
      if (target.name === "member" && everyone) everyone.checked = false;
    },
    true,
  );

  document.addEventListener("toggle", ({ target }) => target.querySelector("[name=reason]")?.focus(), true);
})();
