// Words in running text, for choosing where a term starts and ends.
const WORD = /[\p{L}\p{N}\p{M}]+(?:[-‐‑\/.][\p{L}\p{N}\p{M}]+)*/gu;

export const wordsOf = (text) => [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ start: index, end: index + word.length }));

/** The server would refuse a NUL or half a surrogate pair, and the outbox would never get past it. */
export const oneLine = (text) => text.replace(/[\s\0\p{Surrogate}]+/gu, " ").trim();

/** The selected text, grown to whole words, if it lies in corpus text that `selector` matches. */
export function selectedWords(selector) {
  const selection = getSelection();
  if (selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const common = range.commonAncestorContainer;
  const container = (common.closest ? common : common.parentElement).closest(selector);
  if (!container) return "";
  const lead = new Range();
  lead.setStart(container, 0);
  lead.setEnd(range.startContainer, range.startOffset);
  const start = lead.toString().length;
  const end = start + range.toString().length;
  const text = container.textContent;
  const touched = wordsOf(text).filter((word) => word.end > start && word.start < end);
  return touched.length ? oneLine(text.slice(touched[0].start, touched.at(-1).end)) : "";
}
