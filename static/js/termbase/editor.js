// The entry editor: rows come and go, Ctrl+Enter saves, and unsaved work isn't left by accident.
const form = document.getElementById("editor");
let unsaved = "unsaved" in form.dataset;

function addRow(section, language) {
  const template = section.querySelector("template");
  const total = form.elements[`${section.dataset.formset}-TOTAL_FORMS`];
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
  const row = template.previousElementSibling;
  row.querySelector("[name$=-language]").value = language;
  row.querySelector(language ? "[name$=-text]" : "[name$=-language]").focus();
}

function removeRow(row) {
  row.querySelector("[name$=-DELETE]").checked = true;
  row.hidden = unsaved = true;
  row.parentElement.querySelector("[data-add]").focus();
}

form.addEventListener("click", ({ target }) => {
  if ("add" in target.dataset) addRow(target.closest("[data-formset]"), target.dataset.add);
  if ("remove" in target.dataset) removeRow(target.closest(".editor-row"));
  if ("cancel" in target.dataset) unsaved = false;
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("input", () => (unsaved = true));
form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

form.querySelector("[aria-invalid=true], [name=term-0-text]")?.focus({ preventScroll: true });
