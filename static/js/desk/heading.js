// The current candidate's name, badges, forms and reason.
import { candidate } from "./candidates.js";
import { config } from "./config.js";
import { byId, element, fill } from "./dom.js";
import { on } from "./events.js";
import { isBlind, queue, skipped } from "./queue.js";
import { isRuling } from "./verdicts.js";

const badge = (text, kind = "", title = "") => element("span", { className: `badge ${kind}`, title }, text);

// A line that is cut short shows in full under the pointer.
const setLine = (id, text = "") => Object.assign(byId(id), { textContent: text, title: text });

function badges(shown) {
  const { status, origin, isName } = shown;
  const source = origin && origin !== "reviewer" ? ` · ${config.origins[origin]}` : "";
  return [
    !isBlind() && status && status !== "open" && badge(config.statuses[status] + source, status),
    isBlind() && badge(gettext("Second opinion"), "info"),
    isRuling() && badge(gettext("You rule"), "info", gettext("Your verdict settles it, whatever the reviewers say.")),
    isName && badge(gettext("Name"), "", gettext("It seems to be the name of a person, place, body or product.")),
    queue.current.drawn && badge(gettext("Random draw"), "info", gettext("Random draws tell how many terms are still unseen.")),
  ].filter(Boolean);
}

function showEnd() {
  byId("finished").hidden = !queue.exhausted;
  byId("waiting").hidden = queue.exhausted;
  const again = byId("skipped-again");
  const count = skipped.items.length;
  again.hidden = !count || Boolean(config.list);
  again.textContent = fill(ngettext("See the %(count)s that you skipped", "See the %(count)s that you skipped", count), { count });
}

on("changed", () => {
  byId("desk").classList.toggle("idle", !queue.current);
  if (!queue.current) return showEnd();
  const shown = candidate(queue.current.key);
  if (byId("term").textContent !== shown.text) byId("term").textContent = shown.text;
  byId("badges").replaceChildren(...badges(shown));
  setLine("forms", shown.forms.filter((form) => form !== shown.text).join(" · "));
  const reason = isBlind() ? gettext("A colleague has judged this one. Their verdict is hidden until you give yours.") : shown.reason;
  setLine("reason", reason);
  setLine("remark", isBlind() ? "" : shown.remark);
});
