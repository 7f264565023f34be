// Doing, undoing and redoing. An action's `expect` holds the changes that are shown before the server confirms them.
import { candidate, expireCards, forgetNews, hear } from "./candidates.js";
import { fill } from "./dom.js";
import { emit, on } from "./events.js";
import { notify, warn } from "./notices.js";
import * as outbox from "./outbox.js";
import { advance, judged, leaveBehind, open, queue, skipped, topUp } from "./queue.js";
import { remembered } from "./session.js";

const done = remembered("done");
const undone = remembered("undone");

function valuesNow(expect) {
  const now = (key, change) => Object.fromEntries(Object.keys(change).map((field) => [field, candidate(key)[field] ?? null]));
  return Object.fromEntries(Object.entries(expect).map(([key, change]) => [key, now(key, change)]));
}

// A skip is the one step that the server never hears of.
function carryOut(action) {
  if (action.skips) {
    done.push({ action, offer: queue.current });
    skipped.push(action.skips);
    return advance();
  }
  const [offer, before] = [queue.current, valuesNow(action.expect ?? {})];
  done.push({ action: outbox.add(action), offer, before });
  if (action.judges && !action.stays) advance();
  if (action.expect?.[action.to]?.status) {
    leaveBehind({ key: action.to, visited: true });
    emit("changed");
  }
}

/** An action that `judges` the current candidate moves on to the next, unless it `stays`. */
export function perform(action) {
  undone.clear();
  carryOut(action);
}

export function skip() {
  const { key, text } = candidate(queue.current.key);
  perform({ skips: key, label: fill(gettext("Skipped “%(term)s”"), { term: text }) });
}

export function undo() {
  const step = done.items.at(-1);
  if (!step) return notify(gettext("Nothing to undo."));
  const { action, offer, before } = step;
  if (action.skips) skipped.remove(action.skips);
  else outbox.add({ kind: "undo", target: action.id, expect: before, reopens: action.judges, reshapes: action.reshapes });
  undone.push(done.pop());
  if (offer) open(offer.key, offer);
  notify(fill(gettext("Undone: %(step)s"), { step: action.label }));
}

export function redo() {
  const step = undone.pop();
  if (!step) return notify(gettext("Nothing to redo."));
  if (step.offer) open(step.offer.key, step.offer);
  carryOut(step.action);
  notify(fill(gettext("Redone: %(step)s"), { step: step.action.label }));
}

export function anticipate(action) {
  if (action.judges) judged.add(action.judges);
  judged.delete(action.reopens);
  hear(action.expect ?? {});
}

on("queued", anticipate);

on("answered", ({ action, refusal }) => {
  const keys = Object.keys(action.expect ?? {});
  if (refusal) {
    warn(refusal);
    forgetNews(keys);
    judged.delete(action.judges);
    if (done.items.at(-1)?.action.id === action.id) done.pop();
    if (action.target && undone.items.at(-1)?.action.id === action.target) undone.pop();
  }
  if (refusal || action.reshapes) {
    expireCards(keys);
    topUp();
  }
});
