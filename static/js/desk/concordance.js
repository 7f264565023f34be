// The current candidate's occurrences: the chosen line, its sentence, sorting and paging.
import { card } from "./candidates.js";
import { byId } from "./dom.js";
import { on } from "./events.js";
import { reportTrouble } from "./notices.js";
import { queue } from "./queue.js";
import { get } from "./server.js";

const box = byId("concordance");
let shown = {};

const lines = () => [...box.querySelectorAll("[role=option]")];
const state = () => box.querySelector("[data-page]")?.dataset;
export const chosenLine = () => box.querySelector("[role=option][aria-selected=true]");

function choose(line, scroll = true) {
  chosenLine()?.setAttribute("aria-selected", "false");
  byId("sentence").replaceChildren(line?.querySelector("template").content.cloneNode(true) ?? "");
  if (!line) return;
  line.setAttribute("aria-selected", "true");
  line.parentElement.setAttribute("aria-activedescendant", line.id);
  if (scroll) line.scrollIntoView({ block: "nearest" });
}

async function load(order, page, lineIndex = 0) {
  const request = (shown = { ...shown });
  const { html } = await get("lines", { term: shown.key, order, page }).catch(reportTrouble);
  if (!html || shown !== request) return;
  box.innerHTML = html;
  choose(lines().at(lineIndex));
}

export function turnPage(step, lineIndex) {
  const { order, page, pages } = state() ?? {};
  const wanted = Number(page) + step;
  if (wanted >= 1 && wanted <= Number(pages)) load(order, wanted, lineIndex);
}

export function moveLine(step) {
  const next = lines()[lines().indexOf(chosenLine()) + step];
  if (next) choose(next);
  else turnPage(step, step > 0 ? 0 : -1);
}

export function sortBy(order) {
  const buttons = [...box.querySelectorAll("[data-command=sort]")];
  const next = buttons[(buttons.findIndex((button) => button.ariaPressed === "true") + 1) % buttons.length];
  if (next) load(order ?? next.dataset.value, 1);
}

box.addEventListener("mousedown", (event) => {
  const line = event.target.closest("[role=option]");
  if (line) choose(line, false);
});

on("changed", () => {
  const key = queue.current?.key;
  const html = card(key)?.concordance ?? byId("no-card").innerHTML;
  if (key === shown.key && html === shown.html) return;
  shown = { key, html };
  box.innerHTML = html;
  choose(lines()[0], false);
});
