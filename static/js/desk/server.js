// Requests to the server. A failure says which of three things the user can do about it.
import { config } from "./config.js";

const PATIENCE_MS = 30000;
const SLOW_MS = 600;

let wasSlowAt = -Infinity;

/** Whether any answer has been late in the last while. */
export const isSlow = () => performance.now() - wasSlowAt < PATIENCE_MS;

/** `kind` is "away" (wait), "login" (log in again) or "denied" (ask the project's owner). */
export class Trouble extends Error {
  constructor(kind) {
    super(kind);
    this.kind = kind;
  }
}

async function request(url, options = {}) {
  const sentAt = performance.now();
  try {
    const response = await fetch(url, { ...options, redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.type === "opaqueredirect" || response.status === 401) throw new Trouble("login");
    if (response.status === 403 || response.status === 404) throw new Trouble("denied");
    if (!response.ok) throw new Trouble("away");
    return await response.json();
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble("away");
  } finally {
    if (performance.now() - sentAt > SLOW_MS) wasSlowAt = performance.now();
  }
}

export const get = (name, query) => request(`${config.urls[name]}?${new URLSearchParams(query)}`);

export const post = (name, body) =>
  request(config.urls[name], {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": config.csrfToken },
    body: JSON.stringify(body),
  });

/** For work that the next pulse will try again. */
export function tolerate(error) {
  if (!(error instanceof Trouble)) throw error;
}
