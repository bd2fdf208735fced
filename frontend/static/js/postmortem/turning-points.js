/** Where each racer's game was lost, in the standings and for the chart. */

import { api } from "../net/api.js";
import { sleep } from "../net/sleep.js";
import { gettext } from "../ui/language.js";

/**
 * @typedef {object} TurningPoint
 * @property {number} attempt
 * @property {"lost" | "unknown" | null} then
 * @property {number | null} move_number
 * @property {number | null} own_move_number
 * @property {number | null} at_ms
 * @property {number} banked
 */

const POLL_MS = 1000;

/**
 * They are an extra, so a failure leaves the page as it is.
 * @param {number} deal @param {(points: TurningPoint[]) => void} onFound Called as more are known.
 */
export async function followTurningPoints(deal, onFound) {
  for (let polls = 1; ; polls++) {
    const answer = await api("GET", `/deals/${deal}/turning-points`).catch(() => null);
    if (!answer) return;
    answer.turning_points.forEach(showInStandings);
    onFound(answer.turning_points);
    if (!answer.waiting) return;
    await sleep(POLL_MS * Math.ceil(polls / 10));
  }
}

/** @param {TurningPoint} point */
function showInStandings({ attempt, then, move_number, own_move_number: number }) {
  const button = document.querySelector(`tr[data-run="${attempt}"] .turning-point`);
  if (!(button instanceof HTMLElement) || (then && !move_number)) return;
  const words = {
    lost: gettext("Move %(number)s lost it", { number: number ?? 0 }),
    unknown: gettext("We found no solution after move %(number)s", { number: number ?? 0 }),
  };
  button.textContent = then ? words[then] : gettext("Could still be solved");
  if (move_number) button.dataset.after = String(move_number - 1);
  button.hidden = false;
}
