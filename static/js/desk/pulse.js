// Follows the project: other people's and other tabs' decisions, new rankings and new runs.
import { expireCards, forgetNews, hear } from "./candidates.js";
import { config } from "./config.js";
import { byId } from "./dom.js";
import { emit, on } from "./events.js";
import { pending } from "./outbox.js";
import { deal, queue, topUp } from "./queue.js";
import { get, tolerate } from "./server.js";
import { anticipate } from "./steps.js";

const EVERY_MS = 1200;
// A desk that nobody is at must not keep taking the best candidates of each new ranking from the others.
const IDLE_MS = 120000;

let seen = config.seen;
let activeAt = Date.now();
// The actions that the server has answered for since the last pulse was asked for.
let savedMeanwhile = [];

for (const name of ["keydown", "pointerdown", "focus"]) window.addEventListener(name, () => (activeAt = Date.now()), true);

on("answered", ({ action }) => savedMeanwhile.push(action));

function follow(pulse) {
  config.csrfToken = pulse.csrfToken;
  if (pulse.progress) byId("progress").innerHTML = pulse.progress;
  if (pulse.changes === null) forgetNews();
  if (pulse.changes === null || pulse.seen.run !== seen.run) expireCards();
  // What the user has changed meanwhile may be newer than this news of it, which is then asked for again.
  const touched = new Set([...savedMeanwhile, ...pending()].flatMap((action) => Object.keys(action.expect ?? {})));
  const changes = Object.entries(pulse.changes ?? {});
  const current = changes.filter(([key]) => !touched.has(key));
  hear(Object.fromEntries(current));
  pending().forEach(anticipate);
  seen = { ...pulse.seen, decision: current.length < changes.length ? seen.decision : pulse.seen.decision };
  if (Date.now() - activeAt > IDLE_MS) return;
  if (pulse.changes === null || queue.ranking !== seen.ranking || (pulse.progress && !queue.current)) deal();
  topUp();
}

export async function beat() {
  try {
    if (!document.hidden) {
      savedMeanwhile = [];
      follow(await get("pulse", seen));
      emit("pulsing", null);
    }
  } catch (error) {
    tolerate(error);
    emit("pulsing", error.kind);
  } finally {
    setTimeout(beat, EVERY_MS);
  }
}
