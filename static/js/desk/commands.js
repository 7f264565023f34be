// What each command does. Their keys and labels come from the server; a button names one in data-command.
import { adjustBoundary } from "./boundary.js";
import { moveLine, sortBy, turnPage } from "./concordance.js";
import { addNote, addTerm, merge, rename, split } from "./corrections.js";
import { byId } from "./dom.js";
import { showPanel } from "./panels.js";
import { goBack, offerSkippedAgain, open, queue } from "./queue.js";
import { openDocument } from "./reader.js";
import { pickCandidate } from "./search.js";
import { redo, skip, undo } from "./steps.js";
import { addEquivalent, adoptContext, adoptDefinition } from "./termbase.js";
import { judge } from "./verdicts.js";

async function search() {
  const found = await pickCandidate(gettext("Find a candidate"));
  if (found) open(found.key);
}

const ANY_TIME = {
  undo,
  redo,
  search,
  back: goBack,
  add: addTerm,
  panel: showPanel,
  help: () => byId("help").showModal(),
  skippedAgain: offerSkippedAgain,
};

const ON_A_CANDIDATE = {
  judge: (verdict) => judge(verdict),
  rejectAs: (reason) => judge("reject", reason),
  skip,
  note: addNote,
  adjust: adjustBoundary,
  rename,
  merge,
  split,
  adoptDefinition,
  adoptContext,
  equivalent: addEquivalent,
  line: (step) => moveLine(Number(step)),
  page: (step) => turnPage(Number(step)),
  sort: (order) => sortBy(order || undefined),
  document: openDocument,
};

export function run(command, value, byKey) {
  const perform = ANY_TIME[command] ?? (queue.current && ON_A_CANDIDATE[command]);
  perform?.(value, byKey);
}
