const KEY = "ticked-rules";
const form = document.getElementById("checklist");
const boxes = [...form.elements.rule];

function show() {
  const ticked = localStorage.getItem(KEY)?.split(" ") ?? [];
  for (const box of boxes) box.checked = ticked.includes(box.value);
  const count = boxes.filter((box) => box.checked).length;
  document.getElementById("ticked").textContent = `${count} of ${boxes.length} ticked.`;
}

function keep(numbers) {
  localStorage.setItem(KEY, numbers.join(" "));
  show();
}

form.addEventListener("change", () => keep(new FormData(form).getAll("rule")));
form.addEventListener("reset", () => keep([]));
addEventListener("storage", show);
show();
