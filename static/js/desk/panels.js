// The side panel. "related" comes with the card; the other tabs are fetched for the candidate on show.
import { card, newsOf } from "./candidates.js";
import { config } from "./config.js";
import { byId, element } from "./dom.js";
import { on } from "./events.js";
import { isBlind, queue } from "./queue.js";
import { get, tolerate } from "./server.js";

const panel = byId("panel");
let tab = "related";
let shown = {};
let shownFigures;

/** The entry's version if it is on show, since only then may the user replace what somebody else put in it. */
export const entryVersion = () => Number(panel.querySelector("[data-version]")?.dataset.version) || null;

const aside = (text) => element("p", { className: "muted" }, text);

function markRelatives() {
  const blind = new Set(queue.ahead.filter((offer) => offer.blind).map(({ key }) => key));
  for (const link of panel.querySelectorAll("[data-open]")) {
    const status = blind.has(link.dataset.open) ? "open" : newsOf(link.dataset.open)?.status;
    if (status) Object.assign(link.querySelector(".mark"), { className: `mark ${status}`, ariaLabel: config.statuses[status] });
  }
}

async function fetchTab() {
  const request = (shown = { ...shown });
  const { html } = (await get(tab, { term: shown.key }).catch(tolerate)) ?? {};
  if (shown !== request) return;
  if (html) panel.innerHTML = html;
  else panel.replaceChildren(aside(gettext("The server didn't answer. Try again in a moment.")));
}

function draw() {
  const key = queue.current?.key;
  const html = tab === "related" ? card(key)?.related : undefined;
  if (key !== shown.key || tab !== shown.tab || html !== shown.html) {
    shown = { key, tab, html };
    panel.innerHTML = html ?? "";
    if (key && tab !== "related") {
      if (isBlind()) panel.append(aside(gettext("This is hidden until you have given your verdict.")));
      else fetchTab();
    }
  }
  markRelatives();
  const figures = (!isBlind() && card(key)?.figures) || "";
  if (figures !== shownFigures) byId("figures").innerHTML = shownFigures = figures;
}

/** A tab's key opens it, and closes it again. That of the relatives goes into their list. */
export function showPanel(name, toggle) {
  tab = toggle && name === tab ? "related" : name;
  for (const button of document.querySelectorAll(".desk-side [role=tab]")) button.ariaSelected = String(button.dataset.value === tab);
  panel.setAttribute("aria-labelledby", `tab-${tab}`);
  draw();
  if (toggle && name === "related") panel.querySelector("[data-open]")?.focus();
}

panel.addEventListener("keydown", (event) => {
  const links = [...panel.querySelectorAll(".candidate-link")];
  const step = { ArrowUp: -1, ArrowDown: 1, k: -1, j: 1 }[event.key];
  if (event.key === "Escape") byId("term").focus();
  if (!step || !links.includes(event.target)) return;
  event.preventDefault();
  links[links.indexOf(event.target) + step]?.focus();
});

on("changed", draw);
on("answered", () => shown.key && tab !== "related" && !isBlind() && fetchTab());
