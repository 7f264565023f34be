// Filling in the current candidate's entry. Each of these accepts the candidate if need be, and stays on it.
import { candidate, card } from "./candidates.js";
import { chosenLine } from "./concordance.js";
import { config } from "./config.js";
import { ask, byId, element, fill } from "./dom.js";
import { notify } from "./notices.js";
import { entryVersion } from "./panels.js";
import { isBlind, queue } from "./queue.js";
import { get, tolerate } from "./server.js";
import { perform } from "./steps.js";
import { aboutCurrent, verdictOnCurrent } from "./verdicts.js";
import { oneLine, selectedWords, wordsOf } from "./words.js";

// A longer selection in a translation is taken to be for copying.
const MOST_SELECTED_WORDS = 8;

const dialog = byId("equivalent");
const fields = dialog?.querySelector("form").elements;

function enter(details, message) {
  const { text, status, origin } = candidate(queue.current.key);
  const isAccepted = status === "accepted" && origin !== "model" && !isBlind();
  const label = fill(message, { term: text, to: details.to });
  perform({ ...(isAccepted ? aboutCurrent() : verdictOnCurrent("accept")), ...details, version: entryVersion(), stays: true, label });
  notify(label);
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

const translation = () => byId("sentence").querySelector("[data-translation]");

const enterEquivalent = (to, language) =>
  enter({ kind: "equivalent", to, language }, gettext("“%(term)s” is accepted, with the equivalent “%(to)s”."));

export async function addEquivalent() {
  const tags = [...fields.language.options].map(({ value }) => value);
  const segmentTag = translation()?.lang;
  fields.language.value = [segmentTag, segmentTag?.split("-")[0]].find((tag) => tags.includes(tag)) ?? fields.language.value;
  fields.text.value = selectedWords("[data-translation]");
  if (await ask(dialog)) enterEquivalent(oneLine(fields.text.value), fields.language.value);
}

document.addEventListener("mouseup", (event) => {
  const selected = selectedWords("[data-translation]");
  if (!config.canReview || event.button || !selected || wordsOf(selected).length > MOST_SELECTED_WORDS) return;
  getSelection().removeAllRanges();
  byId("term").focus();
  enterEquivalent(selected, translation().lang);
});

dialog?.addEventListener("input", async () => {
  const answer = await get("suggestions", { language: fields.language.value, text: fields.text.value }).catch(tolerate);
  byId("equivalents").replaceChildren(...(answer?.terms ?? []).map((value) => element("option", { value })));
});
