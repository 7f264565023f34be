// The ranked list: its panels, a short URL, ticking a range, and a question before deciding on a whole view.
for (const button of document.querySelectorAll("#view [aria-controls]")) {
  button.addEventListener("click", () => {
    const panel = document.getElementById(button.getAttribute("aria-controls"));
    panel.hidden = !panel.hidden;
    button.ariaExpanded = !panel.hidden;
  });
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

let lastTicked = null;
document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches("input[name=form]")) return;
  const boxes = [...document.querySelectorAll("input[name=form]")];
  if (shiftKey && boxes.includes(lastTicked)) {
    const ends = [boxes.indexOf(lastTicked), boxes.indexOf(target)];
    for (const box of boxes.slice(Math.min(...ends), Math.max(...ends))) box.checked = target.checked;
  }
  lastTicked = target;
});

document.addEventListener("submit", (event) => {
  const { scope, expected } = event.target.elements;
  if (scope?.value !== "view") return;
  const question = gettext("%(verdict)s all %(count)s candidates in this view? You can undo this.");
  const values = { verdict: event.submitter.textContent, count: expected.value };
  if (!confirm(interpolate(question, values, true))) event.preventDefault();
});
