/** Puts sentences and labels together with the punctuation of the page's language. */

import { pgettext } from "./language.js";

// Translators: Your full stop, and then any space that stands before the next sentence.
const END = pgettext("end of a sentence", ". ");
export const GAP = END.slice(1);
export const COMMA = pgettext("list", ", ");

/** With a full stop, unless it already ends as a sentence does. @param {string} text */
export const stopped = (text) => (/[\p{STerm}…]\s?\p{P}?$/u.test(text) ? text : text + END[0]);

/** Leaves out the empty parts. @param {(string | number | boolean | null | undefined)[]} parts */
export function sentences(parts) {
  const said = parts.filter(Boolean).map(String);
  return [...said.slice(0, -1).map(stopped), ...said.slice(-1)].join(GAP);
}

/** @param {string} label @param {string} text */
export const labelled = (label, text) =>
  // Translators: Read out, such as "Column 1: 7 of clubs".
  pgettext("label", "%(label)s: %(text)s", { label, text });
