/** Figures and lists as they are said. */

import { gettext, LOCALE, ngettext, pgettext } from "./language.js";

const MAX_NAMES = 3;

/** @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules(LOCALE, { type: "ordinal" }).select(place);
  if (kind === "one") return pgettext("ordinal, as for 1", "%(place)sst", { place });
  if (kind === "two") return pgettext("ordinal, as for 2", "%(place)snd", { place });
  if (kind === "few") return pgettext("ordinal, as for 3", "%(place)srd", { place });
  return pgettext("ordinal, as for most", "%(place)sth", { place });
}

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(LOCALE, { style: "percent" });

/**
 * Marks a player's name in a sentence, with Unicode's isolates, for `fill` to set apart.
 * @param {string} name
 */
export function named(name) {
  return `\u2068${name}\u2069`;
}

/** A sentence cut at its marks, so that every second piece is a name. @param {string} sentence */
export function splitAtNames(sentence) {
  return sentence.split(/[\u2068\u2069]/);
}

/**
 * "Ann, Bo and 5 others".
 * @param {string[]} all
 */
export function listed(all) {
  const others = ngettext("%(count)s other", "%(count)s others", all.length - MAX_NAMES + 1);
  const parts = all.length > MAX_NAMES ? [...all.slice(0, MAX_NAMES - 1), others] : all;
  return new Intl.ListFormat(LOCALE).format(parts);
}

/**
 * Milliseconds as a stopwatch shows them: 4:07.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const lead = hours ? `${hours}:${String(minutes).padStart(2, "0")}` : minutes;
  return `${lead}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Empty for none. @param {number} tenths */
export const headStartLabel = (tenths) =>
  tenths ? gettext("%(percent)s head start", { percent: percent(tenths / 10) }) : "";
