// The button carries the choices that were previewed, so it waits for the preview of newer ones.
document.getElementById("reading").addEventListener("input", () => {
  document.getElementById("confirm-import").disabled = true;
});
