/**
 * Unsaved play, kept in the browser so that it outlives its tab. Each tab writes under its own key,
 * and whichever tab next hears from the server sends that play on, or says that it is lost.
 */

import { showLossNotice } from "../ui/loss-notice.js";
import { counted } from "../ui/words.js";
import { api } from "./api.js";
import { keysUnder, recall, remember } from "./storage.js";

/**
 * @typedef {{moves: string[], resigns: boolean}} Line Every move of an attempt, stored or not.
 * @typedef {{moves: number, resigns: boolean}} Loss
 */

const RESIGN = "resign";
const MOVED_ON = "the game had gone on in another tab or on another device";
const CAUSES = {
  playing: MOVED_ON,
  paused: "the game had been paused",
  cleared: MOVED_ON,
  resigned: "the game had already been given up",
  timed_out: "the game had already ended",
  refused: "the server no longer lets this page play",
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

/** @param {Loss} loss @param {keyof typeof CAUSES} state Of the attempt. @param {string} [where] */
export function tellLoss({ moves, resigns }, state, where = "") {
  const last = moves === 1 ? "move" : counted(moves, "move");
  const what = [moves && `your last ${last}${where}`, resigns && "that you gave up"].filter(
    Boolean,
  );
  if (what.length)
    showLossNotice(`We could not save ${what.join(", or ")}, because ${CAUSES[state]}.`);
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
    tellLoss({ moves, resigns: false }, stored.state, " in an earlier game");
  }
}
