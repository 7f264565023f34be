// Filling in the current candidate's entry. Each of these accepts the candidate if need be, and stays on it.
import { candidate, card } from "./candidates.js";
import { chosenLine } from "./concordance.js";
import { ask, byId, element, fill } from "./dom.js";
import { notify } from "./notices.js";
import * as outbox from "./outbox.js";
import { entryVersion } from "./panels.js";
import { isBlind, queue } from "./queue.js";
import { get, tolerate } from "./server.js";
import { perform } from "./steps.js";
import { aboutCurrent, verdictOnCurrent } from "./verdicts.js";
import { oneLine, selectedWords } from "./words.js";

const dialog = byId("equivalent");
const fields = dialog?.querySelector("form").elements;

function enter(details, message) {
  const { text, status, origin } = candidate(queue.current.key);
  const action = { ...details, version: entryVersion() };
  if (status === "accepted" && origin !== "model" && !isBlind()) outbox.add({ ...aboutCurrent(), ...action });
  else perform({ ...verdictOnCurrent("accept"), ...action, stays: true });
  notify(fill(message, { term: text, to: details.to }));
}

/** The first defining sentence on offer, unless the user has moved to a line or to another sentence. */
export function adoptDefinition(clicked) {
  const line = chosenLine();
  const offered = line?.previousElementSibling ? undefined : card(queue.current.key)?.definitions[0];
  const place = clicked || document.activeElement.closest(".desk-definition")?.dataset.value || offered || line?.dataset.place;
  if (place) enter({ kind: "definition", place }, gettext("“%(term)s” is accepted, with that definition."));
}

export function adoptContext() {
  const place = chosenLine()?.dataset.place;
  if (place) enter({ kind: "context", place }, gettext("“%(term)s” is accepted, with that sentence as its context."));
}

export async function addEquivalent() {
  const segmentLanguage = byId("sentence").querySelector("[data-translation]")?.lang;
  const selected = selectedWords("[data-translation]");
  fields.text.value = "";
  if ([...fields.language.options].some(({ value }) => value === segmentLanguage)) fields.language.value = segmentLanguage;
  if (!selected && !(await ask(dialog))) return;
  const details = selected ? { to: selected, language: segmentLanguage } : { to: oneLine(fields.text.value), language: fields.language.value };
  enter({ kind: "equivalent", ...details }, gettext("“%(term)s” is accepted, with the equivalent “%(to)s”."));
}

dialog?.addEventListener("input", async () => {
  const answer = await get("suggestions", { language: fields.language.value, text: fields.text.value }).catch(tolerate);
  byId("equivalents").replaceChildren(...(answer?.terms ?? []).map((value) => element("option", { value })));
});
