// The order of work: the current offer, those ahead of it and those just left. An offer is a candidate's key, with
// the ranking and the draw that brought it.
import { dropOldCards, freshCards, learn, loadCards, newsOf } from "./candidates.js";
import { config } from "./config.js";
import { emit } from "./events.js";
import { isSlow, post, tolerate } from "./server.js";
import { remembered } from "./session.js";

const LOW_WATER = config.handSize - 6;
// A new order takes effect only with its first cards, so the next candidate is never one without.
const CARDS_WITH_QUEUE = 4;
const CARDS_AHEAD = 16;
const KEPT_BEHIND = 3;

export const queue = { current: null, ahead: config.list ?? [], behind: [], ranking: null, exhausted: Boolean(config.list) };
export const judged = new Set();
export const skipped = remembered("skipped");
let position = null;
let dealing = false;
let readingAhead = false;

// The later cards of a hand are mostly wasted by the next ranking, so only a slow server is asked for them all.
const cardsWanted = (usual) => (isSlow() ? config.handSize : usual);

function stillWanted(offer) {
  const { status = "open", merged } = newsOf(offer.key) ?? {};
  if (offer.key === queue.current?.key || merged) return false;
  if (offer.chosen) return true;
  if (judged.has(offer.key)) return false;
  return Boolean(config.list) || (!skipped.items.includes(offer.key) && (offer.blind || status === "open"));
}

export const upcoming = () => queue.ahead.filter(stillWanted);
export const isBlind = () => Boolean(queue.current?.blind) && !judged.has(queue.current.key);

function moveTo(offer) {
  queue.current = offer;
  queue.ahead = queue.ahead.filter(({ key }) => key !== offer?.key);
  queue.behind = queue.behind.filter(({ key }) => key !== offer?.key);
  if (offer?.position !== undefined) position = Math.max(position, offer.position + 1);
  emit("changed");
  setTimeout(topUp);
}

export function leaveBehind(offer) {
  queue.behind = [...queue.behind.filter(({ key }) => key !== offer.key), offer].slice(-KEPT_BEHIND);
}

export function advance() {
  if (queue.current) leaveBehind(queue.current);
  moveTo(upcoming()[0] ?? null);
}

/** Keeps its place whatever new rankings say. */
export function putNext(offer) {
  queue.ahead = [{ ...offer, chosen: true }, ...queue.ahead.filter(({ key }) => key !== offer.key)];
}

/** Goes to any candidate. The one that was waiting for a verdict comes next. */
export function open(key, offer) {
  if (key === queue.current?.key) return;
  if (queue.current && !judged.has(queue.current.key) && !queue.current.visited) putNext(queue.current);
  moveTo(offer ?? [...queue.ahead, ...queue.behind].find((known) => known.key === key) ?? { key, visited: true });
}

export function goBack() {
  if (queue.behind.length) open(queue.behind.at(-1).key);
}

export function offerSkippedAgain() {
  skipped.clear();
  deal();
}

/** Asks for the live ranking's order. The current candidate stays. */
export async function deal() {
  if (dealing || config.list) return;
  dealing = true;
  try {
    const holding = [queue.current, ...queue.ahead.filter((offer) => offer.chosen)].filter(Boolean).map(({ key }) => key);
    const passed = [...skipped.items, ...[...judged].slice(-500)];
    const dealt = await post("queue", { position, holding, passed, have: freshCards(), cards: cardsWanted(CARDS_WITH_QUEUE) });
    learn(dealt.candidates);
    const chosen = queue.ahead.filter((offer) => offer.chosen);
    const isNew = (offer) => !chosen.some(({ key }) => key === offer.key) && !(offer.drawn && offer.position < position);
    Object.assign(queue, { ahead: [...chosen, ...dealt.offers.filter(isNew)], ranking: dealt.ranking, exhausted: dealt.offers.length < config.handSize });
  } catch (error) {
    return tolerate(error);
  } finally {
    dealing = false;
  }
  if (!queue.current && upcoming().length) advance();
  else emit("changed");
  fetchCards();
}

// The card on show is wanted first, and alone it comes sooner. The others come one request at a time: a browser has
// few connections, and on a slow server a request for each card would leave none for saving.
async function fetchCards() {
  const keys = [queue.current, ...upcoming()].filter(Boolean).slice(0, cardsWanted(CARDS_AHEAD)).map(({ key }) => key);
  dropOldCards(keys);
  loadCards(keys.slice(0, 1)).catch(tolerate);
  if (readingAhead) return;
  readingAhead = true;
  const arrived = await loadCards(keys.slice(1)).catch(tolerate);
  readingAhead = false;
  if (arrived) fetchCards();
}

/** Keeps enough candidates at hand, with their cards, to ride out a slow server. */
export function topUp() {
  if (!queue.exhausted && upcoming().length < LOW_WATER) deal();
  fetchCards();
}
