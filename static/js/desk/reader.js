// The document around an occurrence, a passage at a time, with the accepted terms highlighted.
import { chosenLine } from "./concordance.js";
import { addTerm } from "./corrections.js";
import { byId } from "./dom.js";
import { on } from "./events.js";
import { reportTrouble } from "./notices.js";
import { queue } from "./queue.js";
import { get } from "./server.js";

const dialog = byId("reader");
const body = byId("reader-body");
let shown;

const passage = () => body.querySelector(".passage");

async function load(query) {
  const { html } = await get("document", query).catch(reportTrouble);
  if (!html) return false;
  shown = query;
  body.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  if (!document.querySelector("dialog[open]:not(#reader)")) passage()?.focus();
  return true;
}

export async function openDocument() {
  const place = chosenLine()?.dataset.place;
  if (place && (await load({ place, term: queue.current.key }))) body.querySelector(".here")?.scrollIntoView({ block: "center" });
}

async function turn(direction) {
  const number = body.querySelector(`[data-turn=${direction}]:enabled`)?.dataset.passage;
  if (number && (await load({ ...shown, passage: number })) && direction === "back") passage().scrollTop = passage().scrollHeight;
}

dialog.addEventListener("click", (event) => {
  const direction = event.target.closest("[data-turn]")?.dataset.turn;
  if (direction) turn(direction);
});

dialog.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = !event.shiftKey && { ArrowLeft: "back", ArrowRight: "on" }[event.key];
  const adder = event.key === "+" && body.querySelector("[data-command=add]");
  if (direction) turn(direction);
  else if (adder) addTerm();
  else return;
  event.preventDefault();
});

on("answered", async ({ action }) => {
  if (!dialog.open || action.kind !== "add") return;
  const scrolled = passage().scrollTop;
  if (await load(shown)) passage().scrollTop = scrolled;
});
