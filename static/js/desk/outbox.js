// Every action is stored in the browser before it is sent, and stays until the server has answered for it.
// Each has a storage key of its own, so tabs never overwrite one another; the server ignores an id that it has seen.
import { config } from "./config.js";
import { emit } from "./events.js";
import { post, tolerate } from "./server.js";

const PREFIX = `${config.storage}:outbox:`;
const AT_ONCE = 40;
const RETRY_MS = 1000;

let sending = false;
let retry;

/** Oldest first. */
export function pending() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .filter(Boolean)
    .sort((first, second) => first.order - second.order);
}

// crypto.randomUUID is missing on a server without HTTPS.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function add(fields) {
  const action = { ...fields, id: newId(), order: Math.max(Date.now(), (pending().at(-1)?.order ?? 0) + 1) };
  localStorage.setItem(PREFIX + action.id, JSON.stringify(action));
  emit("queued", action);
  send();
  return action;
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    for (let actions; (actions = pending().slice(0, AT_ONCE)).length; ) {
      const { refused } = await post("save", { user: config.user, actions });
      for (const action of actions) {
        localStorage.removeItem(PREFIX + action.id);
        emit("answered", { action, refusal: refused[action.id] });
      }
    }
    emit("sending", null);
  } catch (error) {
    retry = setTimeout(send, RETRY_MS);
    tolerate(error);
    emit("sending", error.kind);
  } finally {
    sending = false;
  }
}

window.addEventListener("storage", (event) => {
  if (!event.key?.startsWith(PREFIX)) return;
  if (event.newValue) emit("queued", JSON.parse(event.newValue));
  // The other tab may close before it has sent its action.
  clearTimeout(retry);
  retry = setTimeout(send, RETRY_MS);
});
