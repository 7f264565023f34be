// The queue as a column: the last few candidates, the current one and those to come.
import { candidate } from "./candidates.js";
import { config } from "./config.js";
import { byId, element } from "./dom.js";
import { on } from "./events.js";
import { judged, queue, upcoming } from "./queue.js";

const list = byId("queue");
let drawn = new Map();

function lookOf(offer) {
  const { text, status } = candidate(offer.key);
  const shownStatus = offer.blind && !judged.has(offer.key) ? "open" : (status ?? "open");
  return JSON.stringify([offer.key, text, shownStatus, offer === queue.current]);
}

function item(look) {
  const [key, text, status, isCurrent] = JSON.parse(look);
  const button = element(
    "button",
    { type: "button", className: "candidate-link", title: text, ariaCurrent: isCurrent ? "true" : null },
    element("span", { className: `mark ${status}`, role: "img", ariaLabel: config.statuses[status] }),
    element("span", { className: "truncate" }, text),
  );
  button.dataset.open = key;
  return element("li", {}, button);
}

// Lines that look the same are left in place: that is quicker, and takes no focus or click from under the user.
on("changed", () => {
  const looks = [...queue.behind, queue.current, ...upcoming().slice(0, config.handSize)].filter(Boolean).map(lookOf);
  const wanted = new Map(looks.map((look) => [look, drawn.get(look) ?? item(look)]));
  for (const [look, node] of drawn) if (!wanted.has(look)) node.remove();
  [...wanted.values()].forEach((node, place) => node === list.children[place] || list.insertBefore(node, list.children[place] ?? null));
  drawn = wanted;
});
