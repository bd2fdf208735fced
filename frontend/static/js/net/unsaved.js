/**
 * Unsaved play, kept in the browser so that it outlives its tab. Each tab writes under its own key,
 * and whichever tab next hears from the server sends that play on, or says that it is lost.
 */

import { sentences } from "../ui/joining.js";
import { gettext, ngettext } from "../ui/language.js";
import { showLossNotice } from "../ui/loss-notice.js";
import { api } from "./api.js";
import { keysUnder, recall, remember } from "./storage.js";

/**
 * @typedef {{moves: string[], resigns: boolean}} Line Every move of an attempt, stored or not.
 * @typedef {{moves: number, resigns: boolean}} Loss
 */

const RESIGN = "resign";
const MOVED_ON = gettext("The game went on in another tab or on another device.");
const ENDED = gettext("The game had already ended.");
const CAUSES = {
  playing: MOVED_ON,
  paused: gettext("The game was paused."),
  cleared: MOVED_ON,
  resigned: ENDED,
  timed_out: ENDED,
  // The page itself says why it was refused.
  refused: "",
};

/** @param {number} attempt */
export const newKey = (attempt) => `unsaved-moves:${attempt}:${Math.random()}`;

/** @param {string} key @param {Line | null} line Null once all of it is stored. */
export function keepLine(key, line) {
  remember(key, line && (line.resigns ? [...line.moves, RESIGN] : line.moves));
}

/** Takes every tab's line of an attempt out of storage. @param {number} attempt @returns {Line[]} */
export function takeLines(attempt) {
  return keysUnder(`unsaved-moves:${attempt}`).map((key) => {
    /** @type {string[]} */
    const kept = recall(key) ?? [];
    remember(key, null);
    return { moves: kept.filter((move) => move !== RESIGN), resigns: kept.includes(RESIGN) };
  });
}

/** How many of a line's moves the history lacks. @param {string[]} history @param {string[]} moves */
export function missingFrom(history, moves) {
  const first = moves.findIndex((move, n) => move !== history[n]);
  return first < 0 ? 0 : moves.length - first;
}

/** @param {Loss} loss @param {keyof typeof CAUSES} state Of the attempt. */
export function tellLoss({ moves, resigns }, state) {
  const lost = [
    moves &&
      ngettext("We could not save %(count)s move.", "We could not save %(count)s moves.", moves),
    resigns && gettext("We could not save that you gave up."),
  ].filter(Boolean);
  if (lost.length) showLossNotice(sentences([...lost, CAUSES[state]]));
}

/** Accounts for play that was left unsaved in games that have ended since. */
export async function settleEndedGames() {
  const attempts = new Set(keysUnder("unsaved-moves").map((key) => Number(key.split(":")[1])));
  for (const attempt of attempts) {
    const stored = await api("GET", `/attempts/${attempt}/moves`).catch(() => null);
    if (!stored || stored.state === "playing") continue;
    const moves = Math.max(
      0,
      ...takeLines(attempt).map((line) => missingFrom(stored.moves, line.moves)),
    );
    if (moves)
      showLossNotice(
        ngettext(
          "We could not save %(count)s move of an earlier game.",
          "We could not save %(count)s moves of an earlier game.",
          moves,
        ),
      );
  }
}
