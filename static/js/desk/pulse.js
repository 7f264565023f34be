// Follows the project: other people's and other tabs' decisions, new rankings and new runs.
import { expireCards, forgetNews, hear } from "./candidates.js";
import { config } from "./config.js";
import { byId } from "./dom.js";
import { emit } from "./events.js";
import { pending } from "./outbox.js";
import { deal, queue, topUp } from "./queue.js";
import { get, tolerate } from "./server.js";
import { anticipate } from "./steps.js";

const EVERY_MS = 1200;
// A desk that nobody is at must not keep taking the best candidates of each new ranking from the others.
const IDLE_MS = 120000;

let seen = config.seen;
let activeAt = Date.now();

for (const name of ["keydown", "pointerdown", "focus"]) window.addEventListener(name, () => (activeAt = Date.now()), true);

function follow(pulse) {
  config.csrfToken = pulse.csrfToken;
  if (pulse.progress) byId("progress").innerHTML = pulse.progress;
  if (pulse.changes === null) forgetNews();
  if (pulse.changes === null || pulse.seen.run !== seen.run) expireCards();
  hear(pulse.changes ?? {});
  const unsaved = pending();
  unsaved.forEach(anticipate);
  // An unsaved action has just covered up some of this news, which must then be asked for again.
  const covered = unsaved.some((action) => Object.keys(action.expect ?? {}).some((key) => pulse.changes?.[key]));
  seen = { ...pulse.seen, decision: covered ? seen.decision : pulse.seen.decision };
  if (Date.now() - activeAt > IDLE_MS) return;
  if (pulse.changes === null || queue.ranking !== seen.ranking || (pulse.progress && !queue.current)) deal();
  topUp();
}

export async function beat() {
  try {
    if (!document.hidden) {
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
