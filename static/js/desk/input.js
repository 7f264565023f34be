// From keys and clicks to commands.
import { run } from "./commands.js";
import { config } from "./config.js";
import { byId } from "./dom.js";
import { open } from "./queue.js";

const REPEATABLE = ["line", "page"];

function nameOf(event) {
  const key = event.key.toLowerCase();
  if (event.getModifierState("AltGraph")) return key;
  if (event.ctrlKey || event.metaKey) return `ctrl+${event.shiftKey ? "shift+" : ""}${key}`;
  return event.altKey ? `alt+${key}` : key;
}

function belongsToTarget({ target, key }) {
  return target.closest("input, textarea, select") || (key === "Enter" && target.closest("a, button, summary"));
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || !event.key || document.querySelector("dialog[open]")) return;
  // A closed dialog's field can keep the focus for a moment.
  if (belongsToTarget(event) && !event.target.closest("dialog")) return;
  const [command, value] = config.keys[nameOf(event)] ?? [];
  if (!command) return;
  event.preventDefault();
  // A key held down must not decide a run of candidates unseen.
  if (!event.repeat || REPEATABLE.includes(command)) run(command, value, true);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-close]")) event.target.closest("dialog").close();
  const { command, value, open: key } = event.target.closest("[data-command], [data-open]")?.dataset ?? {};
  // Left on the clicked button, the focus would make Enter or Space press it again.
  if ((key || (command && event.detail)) && !event.target.closest("dialog")) byId("term").focus();
  if (command) run(command, value, false);
  if (key) open(key);
});

document.addEventListener("dblclick", (event) => {
  if (event.target.closest(".concordance-lines b")) run("document");
});
