// The queue as a column: the last few candidates, the current one and those to come.
import { candidate } from "./candidates.js";
import { config } from "./config.js";
import { byId, element } from "./dom.js";
import { on } from "./events.js";
import { judged, queue, upcoming } from "./queue.js";

function item(offer) {
  const { text, status } = candidate(offer.key);
  const shownStatus = offer.blind && !judged.has(offer.key) ? "open" : (status ?? "open");
  const button = element(
    "button",
    { type: "button", className: "candidate-link", title: text },
    element("span", { className: `mark ${shownStatus}`, role: "img", ariaLabel: config.statuses[shownStatus] }),
    element("span", { className: "truncate" }, text),
  );
  button.dataset.open = offer.key;
  if (offer === queue.current) button.ariaCurrent = "true";
  return element("li", {}, button);
}

let drawn;

on("changed", () => {
  const items = [...queue.behind, queue.current, ...upcoming().slice(0, config.handSize)].filter(Boolean).map(item);
  const drawing = items.map((node) => node.outerHTML).join();
  // Redrawing the same list would take the focus, or a click, from under the user.
  if (drawing !== drawn) byId("queue").replaceChildren(...items);
  drawn = drawing;
});
