// Accepting, rejecting and being unsure of the current candidate.
import { candidate } from "./candidates.js";
import { config } from "./config.js";
import { notify } from "./notices.js";
import { isBlind, queue } from "./queue.js";
import { perform } from "./steps.js";

/** A curator's verdict on a disputed term, or on one that has a ruling, is a ruling. */
export function isRuling() {
  const { status, origin } = candidate(queue.current.key);
  return config.canCurate && !isBlind() && (status === "disputed" || origin === "ruling");
}

/** The part of an action that names the current candidate. */
export function aboutCurrent() {
  const { key, text, forms } = candidate(queue.current.key);
  return { key, text, forms };
}

/** The part of an action that gives a verdict on the current candidate. */
export function verdictOnCurrent(verdict, reason = "") {
  const { key, ranking = null, drawn = null } = queue.current;
  const status = config.statusAfter[verdict];
  const ruling = isRuling() && verdict !== "unsure";
  const overruled = !ruling && candidate(key).origin === "ruling";
  if (overruled) notify(gettext("Your verdict is recorded, but the curator's ruling stands."));
  return {
    ...aboutCurrent(),
    verdict,
    reason,
    ruling,
    ranking,
    drawn,
    judges: key,
    expect: overruled ? {} : { [key]: { status, origin: ruling ? "ruling" : "reviewer" } },
    label: `${candidate(key).text} · ${config.statuses[status]}`,
  };
}

export const judge = (verdict, reason) => perform({ kind: "decide", ...verdictOnCurrent(verdict, reason) });
