document.getElementById("copy-key")?.addEventListener("click", async (event) => {
  const field = document.getElementById("new-key");
  field.select();
  // Over plain HTTP a browser offers no clipboard.
  await navigator.clipboard?.writeText(field.value);
  event.target.textContent = navigator.clipboard ? "Copied" : "Press Ctrl-C";
});
