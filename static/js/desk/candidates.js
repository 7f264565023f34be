// What the desk knows of each candidate, by its key: an attested spelling.
import { emit } from "./events.js";
import { get } from "./server.js";

const KEPT_CARDS = 80;

const described = new Map();
// Statuses and citation forms from the user's actions and from the pulse, which are newer than any description.
const news = new Map();
const cards = new Map();
const stale = new Set();
const loading = new Set();

export const candidate = (key) => ({ key, text: key, forms: [key], ...described.get(key), ...news.get(key) });
export const newsOf = (key) => news.get(key);
export const card = (key) => cards.get(key);
export const freshCards = () => [...cards.keys()].filter((key) => !stale.has(key));

export function learn(descriptions) {
  for (const { card: arrived, ...description } of descriptions) {
    described.set(description.key, description);
    const kept = arrived ?? cards.get(description.key);
    if (arrived) stale.delete(description.key);
    cards.delete(description.key);
    if (kept) cards.set(description.key, kept);
  }
}

export function hear(changes) {
  for (const [key, change] of Object.entries(changes)) news.set(key, { ...news.get(key), ...change });
  emit("changed");
}

export function forgetNews(keys = news.keys()) {
  for (const key of keys) news.delete(key);
}

/** They are still shown until new ones arrive. */
export function expireCards(keys = cards.keys()) {
  for (const key of keys) stale.add(key);
}

export function dropOldCards(needed) {
  for (const key of [...cards.keys()].slice(0, -KEPT_CARDS)) {
    if (!needed.includes(key)) cards.delete(key);
  }
}

/** Resolves to whether any were missing. */
export async function loadCards(keys) {
  const missing = keys.filter((key) => (!cards.has(key) || stale.has(key)) && !loading.has(key));
  if (!missing.length) return false;
  for (const key of missing) loading.add(key);
  try {
    learn((await get("cards", missing.map((key) => ["term", key]))).candidates);
    emit("changed");
    return true;
  } finally {
    for (const key of missing) loading.delete(key);
  }
}
