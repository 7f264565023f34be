// Finding a candidate by typing, to open it or to merge it.
import { ask, byId } from "./dom.js";
import { reportTrouble } from "./notices.js";
import { get } from "./server.js";

const dialog = byId("search");
const input = dialog.querySelector("input");
const results = byId("search-results");
let mergingInto, searching;

const options = () => [...results.querySelectorAll("[data-key]")];
const chosen = () => results.querySelector("[aria-selected=true]");

function choose(option) {
  for (const other of options()) other.ariaSelected = String(other === option);
  input.setAttribute("aria-activedescendant", option?.id ?? "");
  option?.scrollIntoView({ block: "nearest" });
}

function search() {
  const request = (searching = get("search", { text: input.value, into: mergingInto })
    .catch(reportTrouble)
    .then(({ html = "" }) => {
      if (request !== searching) return;
      results.innerHTML = html;
      choose(options()[0]);
    }));
}

/** Resolves to the chosen candidate's key, text and status. With `into`, that candidate's likely variants come first. */
export async function pickCandidate(title, into = "") {
  mergingInto = into;
  byId("search-title").textContent = title;
  input.value = "";
  results.replaceChildren();
  search();
  return (await ask(dialog)) && chosen()?.dataset;
}

input.addEventListener("input", search);

input.addEventListener("keydown", async (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step) {
    event.preventDefault();
    choose(options()[options().indexOf(chosen()) + step] ?? chosen());
  } else if (event.key === "Enter" && !event.isComposing) {
    // Enter can come before the results for the last letters typed.
    event.preventDefault();
    await searching;
    if (chosen() && dialog.open) input.form.requestSubmit();
  }
});

results.addEventListener("click", (event) => {
  const option = event.target.closest("[data-key]");
  if (!option) return;
  choose(option);
  input.form.requestSubmit();
});
