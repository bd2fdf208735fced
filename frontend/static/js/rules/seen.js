/** What a player knows of the face-down cards. Kept as the deal's opening, it fits any later position. */

/** @import { Piles, Position } from "./position.js" */

import { FACE_DOWN, WAITING } from "./cards.js";
import { advance, play } from "./position.js";

/** @param {Position} position */
export const countUnseen = ({ piles }) =>
  Object.values(piles)
    .flat()
    .filter((card) => card === FACE_DOWN || card === WAITING).length;

/** The opening, with each card that has been seen named. @param {Position} position */
export const openingOf = (position) => play(position, "restart").piles;

/**
 * Names the face-down cards that were seen before. An opening of some other deal changes nothing.
 * @param {Position} position @param {Piles} seen From `openingOf`. @returns {Position}
 */
export function withSeen(position, seen) {
  let piles = { ...openingOf(position) };
  for (const [name, cards] of Object.entries(piles)) {
    if (seen[name]?.length !== cards.length) return position;
    piles[name] = cards.map((card, index) => (card === FACE_DOWN ? seen[name][index] : card));
    if (seen[name].some((card, index) => card !== FACE_DOWN && card !== piles[name][index]))
      return position;
  }
  for (const [from, to, count] of position.undoStack)
    ({ piles } = advance({ ...position, piles }, { from, to, count }));
  return { ...position, piles };
}
