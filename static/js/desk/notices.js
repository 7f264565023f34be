// One line of feedback above the buttons.
import { byId } from "./dom.js";
import { tolerate } from "./server.js";

let timer;

function show(text, kind, milliseconds) {
  const notice = byId("notice");
  Object.assign(notice, { textContent: text, className: `notice ${kind}` });
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ""), milliseconds);
}

export const notify = (text) => show(text, "", 3500);
export const warn = (text) => show(text, "error", 12000);

/** For a request that the user is waiting on. Gives an empty answer. */
export function reportTrouble(error) {
  tolerate(error);
  warn(gettext("The server didn't answer. Try again in a moment."));
  return {};
}
