/** Positions, which never change, and what moves do to them. Legality is in legal.js. */

/** @import { Rules } from "./load.js" */
/** @import { Move } from "./moves.js" */

import { faceOf, isFaceDown, turnDown, turnUp, WAITING } from "./cards.js";
import { parseMove, STOCK } from "./moves.js";

/**
 * @typedef {Record<string, string[]>} Piles Each pile's cards, bottom first.
 * @typedef {[from: string, to: string, cards: number, turned: boolean, refilled: boolean]} Step
 * @typedef {{rules: Rules, piles: Piles, undoStack: Step[]}} Position
 */

/**
 * The opening of a deal whose every card is known, so that no card waits for a server.
 * @param {Rules} rules @param {Piles} opening As in a record. @returns {Position}
 */
export function layOut(rules, opening) {
  const piles = mapPiles(opening, (cards, name) => {
    const hidden = { all: 0, top: cards.length - 1, none: cards.length }[rules.piles[name].faceUp];
    return cards.map((card, index) => (index < hidden ? turnDown(card) : card));
  });
  return { rules, piles, undoStack: [] };
}

/** @param {Position} position @param {string} move A legal move, as written. @returns {Position} */
export function play(position, move) {
  if (move === "undo") return undo(position);
  if (move === "restart") return position.undoStack.reduce(undo, position);
  const { piles, step } = advance(position, parseMove(move));
  return { rules: position.rules, piles, undoStack: [...position.undoStack, step] };
}

/** @param {Position} position @param {Move} move @returns {{piles: Piles, step: Step}} */
export function advance({ rules, piles: before }, { from, to, count }) {
  const piles = { ...before };
  let cards = count;
  if (from === STOCK) cards = Math.min(rules.draw, piles[from].length);
  else if (to === STOCK) cards = piles[from].length;
  carry(piles, from, to, cards);
  const top = piles[from].at(-1);
  const turned = from !== STOCK && top !== undefined && isFaceDown(top);
  if (turned) turnTop(piles, from, turnUp);
  const refilled = !top && rules.piles[from].refills && piles[STOCK]?.length > 0;
  if (refilled) carry(piles, STOCK, from, 1);
  return { piles, step: [from, to, cards, turned, refilled] };
}

/**
 * Names the waiting cards from what the server shows of some piles.
 * @param {Position} position @param {Piles} shown
 * @returns {Position | null} Null if the server shows a different position.
 */
export function learn(position, shown) {
  const piles = { ...position.piles };
  for (const [name, cards] of Object.entries(shown)) {
    piles[name] = piles[name].map((card, index) => (card === WAITING ? cards[index] : card));
    if (piles[name].map(faceOf).join() !== cards.join()) return null;
  }
  return { ...position, piles };
}

/** What the player sees. @param {Position} position */
export const viewOf = ({ piles }) => mapPiles(piles, (cards) => cards.map(faceOf));

/** @param {Position} position */
export function bankedIn({ rules, piles }) {
  let banked = 0;
  for (const name in piles)
    if (rules.piles[name].role === "foundation") banked += piles[name].length;
  return banked;
}

/** @param {Position} position */
export const isCleared = (position) => bankedIn(position) === position.rules.cards;

/** @param {Position} position @returns {Position} */
function undo({ rules, piles: before, undoStack }) {
  const piles = { ...before };
  const [from, to, cards, turned, refilled] = undoStack[undoStack.length - 1];
  if (refilled) carry(piles, from, STOCK, 1);
  if (turned) turnTop(piles, from, turnDown);
  carry(piles, to, from, cards);
  return { rules, piles, undoStack: undoStack.slice(0, -1) };
}

/** @param {Piles} piles @param {string} from @param {string} to @param {number} count */
function carry(piles, from, to, count) {
  let cards = piles[from].slice(-count);
  // Cards go to and from the stock one by one, which reverses them.
  if (from === STOCK) cards = cards.reverse().map(turnUp);
  if (to === STOCK) cards = cards.reverse().map(turnDown);
  piles[from] = piles[from].slice(0, -count);
  piles[to] = piles[to].concat(cards);
}

/** @param {Piles} piles @param {string} name @param {(card: string) => string} turn */
function turnTop(piles, name, turn) {
  piles[name] = piles[name].with(-1, turn(piles[name][piles[name].length - 1]));
}

/** @param {Piles} piles @param {(cards: string[], name: string) => string[]} change @returns {Piles} */
function mapPiles(piles, change) {
  return Object.fromEntries(
    Object.entries(piles).map(([name, cards]) => [name, change(cards, name)]),
  );
}
