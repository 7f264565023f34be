// Widening or narrowing the current candidate, a word at a time, in the sentence of the chosen line.
import { candidate } from "./candidates.js";
import { chosenLine } from "./concordance.js";
import { acceptance } from "./corrections.js";
import { ask, byId, element, fill } from "./dom.js";
import { notify } from "./notices.js";
import { isBlind } from "./queue.js";
import { perform } from "./steps.js";
import { aboutCurrent, verdictOnCurrent } from "./verdicts.js";
import { oneLine, wordsOf } from "./words.js";

const dialog = byId("boundary");
let sentence, words, edges;

const chosenText = () => oneLine(sentence.slice(words[edges.first].start, words[edges.last].end));

function draw() {
  const [start, end] = [words[edges.first].start, words[edges.last].end];
  byId("boundary-sentence").replaceChildren(sentence.slice(0, start), element("mark", {}, sentence.slice(start, end)), sentence.slice(end));
  byId("boundary-term").textContent = chosenText();
}

function move(edge, step) {
  const moved = { ...edges, [edge]: edges[edge] + step };
  if (moved.first >= 0 && moved.first <= moved.last && moved.last < words.length) edges = moved;
  draw();
}

export async function adjustBoundary() {
  if (!chosenLine()) return notify(gettext("It has no occurrence to take words from."));
  const [before, keyword, after] = [...byId("sentence").querySelector("[data-selectable]").children].map((part) => part.textContent);
  sentence = before + keyword + after;
  words = wordsOf(sentence);
  const last = words.findLastIndex((word) => word.start < before.length + keyword.length);
  if (last < 0) return;
  edges = { first: Math.min(last, words.findIndex((word) => word.end > before.length)), last };
  const original = chosenText();
  const { key, text } = aboutCurrent();
  dialog.querySelector("[name=reject]").checked = isBlind() || candidate(key).status !== "accepted";
  byId("boundary-original").textContent = fill(gettext("Reject “%(term)s”"), { term: text });
  draw();
  const answer = await ask(dialog);
  const to = chosenText();
  if (!answer || to === original) return;
  const added = acceptance(to);
  if (answer.has("reject")) {
    const rejection = verdictOnCurrent("reject", to.includes(original) ? "fragment" : "");
    perform({ ...rejection, ...added, kind: "replace", expect: { ...rejection.expect, ...added.expect }, label: `${text} → ${to}` });
  } else {
    perform(added);
  }
  notify(added.label);
}

dialog?.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  move(event.shiftKey ? "first" : "last", step);
});

dialog?.addEventListener("click", (event) => {
  const { edge, step } = event.target.closest("[data-edge]")?.dataset ?? {};
  if (edge) move(edge, Number(step));
});
