/** Teaches the gestures that nobody would guess, at the moment when they would help. */

/** @import { Position } from "../rules/position.js" */
/** @import { Board } from "./board.js" */

import { recall, remember } from "../net/storage.js";
import { STOCK, WASTE } from "../rules/moves.js";
import { gettext } from "../ui/language.js";
import { afterPaint } from "./dom.js";

export const TIPS = {
  hold: gettext("Press and hold a pile to see it all."),
  gesture: gettext("Drag from deeper in a pile to move several cards at once."),
};

const KEY = "table-tips";
/** A tip comes once a page, on this many pages, or until the player has done what it says. */
const MAX_TIMES = 3;
const LONG_WASTE = 6;
const given = new Set();

/** @param {Board} board */
export function tipOn(board) {
  const hard = [...board.piles.values()].some(({ name, tight, place, sprites }) =>
    name === WASTE ? sprites.length >= LONG_WASTE : tight && place.fans,
  );
  return hard ? tipIfDue("hold") : undefined;
}

/** @param {Position} before @param {string[]} moves One gesture's. */
export function tipAfter({ undoStack }, moves) {
  if (moves.length > 1) return void learned("gesture");
  const [from, to, , turned, refilled] = undoStack.at(-1) ?? [];
  const repeats = moves[0] === `${from}>${to}` && !turned && !refilled;
  return repeats && from !== STOCK && from !== WASTE ? tipIfDue("gesture") : undefined;
}

/** @param {keyof typeof TIPS} tip @returns {string | undefined} Its words, if it is due. */
function tipIfDue(tip) {
  if (given.has(tip)) return;
  const times = recall(KEY)?.[tip] ?? 0;
  note(tip, times + 1);
  if (times < MAX_TIMES) return TIPS[tip];
}

/** @param {keyof typeof TIPS} tip */
export const learned = (tip) => afterPaint(() => note(tip, MAX_TIMES));

/** @param {keyof typeof TIPS} tip @param {number} times */
function note(tip, times) {
  given.add(tip);
  remember(KEY, { ...recall(KEY), [tip]: times });
}
