// Says whether everything is saved, and if not, why.
import { byId, fill } from "./dom.js";
import { on } from "./events.js";
import { pending } from "./outbox.js";

// A save normally takes less than this, and then the label doesn't flicker.
const SLOW_MS = 700;

const trouble = { sending: null, pulsing: null };

function show() {
  const unsaved = pending();
  const kind = trouble.pulsing === "login" ? "login" : (trouble.sending ?? trouble.pulsing);
  const late = unsaved.length > 0 && (kind || Date.now() - unsaved[0].order >= SLOW_MS);
  const label = byId("saving");
  label.dataset.unsaved = unsaved.length;
  label.className = late ? "badge warning" : "muted small";
  const count = unsaved.length;
  const text = late ? fill(ngettext("%(count)s unsaved", "%(count)s unsaved", count), { count }) : gettext("Saved");
  if (label.textContent !== text) label.textContent = text;
  for (const banner of document.querySelectorAll("[data-trouble]")) banner.hidden = banner.dataset.trouble !== kind;
}

for (const source of Object.keys(trouble)) {
  on(source, (kind) => {
    trouble[source] = kind;
    show();
  });
}

on("queued", () => {
  show();
  setTimeout(show, SLOW_MS + 50);
});
