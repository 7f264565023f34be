// Notes, citation forms, merges, splits and terms that the extraction missed.
import { candidate } from "./candidates.js";
import { ask, byId, element, fill } from "./dom.js";
import { emit } from "./events.js";
import { notify } from "./notices.js";
import { putNext } from "./queue.js";
import { pickCandidate } from "./search.js";
import { perform } from "./steps.js";
import { aboutCurrent } from "./verdicts.js";
import { oneLine, selectedWords } from "./words.js";

function performAndTell(action) {
  perform(action);
  notify(action.label);
}

async function askText(dialogId, initial) {
  const input = byId(dialogId).querySelector("input");
  input.value = initial;
  const answer = ask(byId(dialogId));
  input.select();
  return oneLine((await answer)?.get("text") ?? "");
}

export const acceptance = (to) => ({
  kind: "add",
  to,
  expect: { [to]: { status: "accepted", origin: "reviewer" } },
  label: fill(gettext("Added “%(term)s”"), { term: to }),
});

export async function addTerm() {
  const text = await askText("add", selectedWords("[data-selectable]"));
  if (text) performAndTell(acceptance(text));
}

export async function addNote() {
  const about = aboutCurrent();
  const note = await askText("note", "");
  if (note) performAndTell({ kind: "note", ...about, note, label: fill(gettext("Note on “%(term)s”"), { term: about.text }), reshapes: true, expect: { [about.key]: {} } });
}

export async function rename() {
  const about = aboutCurrent();
  const to = await askText("rename", about.text);
  if (to && to !== about.text) perform({ kind: "rename", ...about, to, expect: { [about.key]: { text: to } }, label: `${about.text} → ${to}` });
}

/** The current candidate takes in the other, unless only the other is accepted: a term keeps its name and its entry. */
export async function merge() {
  const about = aboutCurrent();
  const other = await pickCandidate(fill(gettext("Merge “%(term)s” with"), { term: about.text }), about.key);
  if (!other) return;
  const yields = other.status === "accepted" && candidate(about.key).status !== "accepted";
  const [kept, absorbed] = yields ? [other, about] : [about, other];
  performAndTell({
    ...about,
    ...(yields ? { kind: "merge_into", judges: about.key } : { kind: "merge" }),
    to: other.key,
    reshapes: true,
    expect: { [kept.key]: {}, [absorbed.key]: { merged: true } },
    label: fill(gettext("Merged “%(other)s” into “%(term)s”"), { other: absorbed.text, term: kept.text }),
  });
}

export async function split() {
  const about = aboutCurrent();
  const others = about.forms.filter((form) => form !== about.key);
  if (!others.length) return notify(gettext("It has only one form, so there is nothing to split."));
  const choice = (value) => element("label", {}, element("input", { type: "checkbox", name: "form", value, checked: others.length === 1 }), ` ${value}`);
  byId("split-forms").replaceChildren(...others.map(choice));
  const parted = (await ask(byId("split")))?.getAll("form");
  if (!parted?.length) return;
  const label = fill(gettext("Split “%(other)s” from “%(term)s”"), { other: parted[0], term: about.text });
  performAndTell({ kind: "split", ...about, parted, reshapes: true, expect: { [about.key]: {}, [parted[0]]: { merged: false } }, label });
  putNext({ key: parted[0] });
  emit("changed");
}
