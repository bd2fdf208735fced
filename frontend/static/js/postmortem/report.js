/** The post-mortem's data, as `GET /api/v1/deals/{id}` gives it. */

import { pageData } from "../ui/dom.js";
import { pgettext } from "../ui/language.js";
import { headStartLabel, named } from "../ui/words.js";

/**
 * @typedef {object} Run
 * @property {number} attempt
 * @property {string} label
 * @property {number | null} emblem
 * @property {string} mode
 * @property {string} state
 * @property {number} best
 * @property {number} lead_in
 * @property {number} head_start
 * @property {[number, number][]} timeline
 *
 * @typedef {object} Report
 * @property {number} id
 * @property {string} variant
 * @property {string | null} mode
 * @property {number} cards
 * @property {Run[]} runs
 * @property {Run[]} latecomers
 * @property {{at_ms: number, attempt: number, banked: number}[]} leads
 */

/** @type {Report} */
export const report = pageData("report");

export const everyRun = [...report.runs, ...report.latecomers];

/** @param {string | number | undefined} attempt */
export function runOf(attempt) {
  return everyRun.find((run) => String(run.attempt) === String(attempt));
}

/** What sets a run apart from the others, or nothing. @param {Run} run */
export function kindOf(run) {
  if (run.mode === "practice") return pgettext("kind of game", "Practice");
  if (run.mode === "ghost") return pgettext("kind of game", "Played later");
  return headStartLabel(run.head_start);
}

/** @param {Run} run */
export function nameOf(run) {
  const kind = kindOf(run);
  return kind ? `${named(run.label)} (${kind})` : named(run.label);
}
