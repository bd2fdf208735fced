/** How the cards of one pile overlap. Constants are in card widths. */

/** @import { Place } from "./layout.js" */

export const CARD_HEIGHT = 1.4;
/** The top of a card, which holds its rank and suit. */
export const STRIP = 0.41;
export const DOWN_STEP = 0.09;
export const SIDE_STEP = 0.37;
const READABLE_STRIP = 0.36;
/** Face-down cards squeeze together, but keep room for their count. */
const LEAST_FACE_DOWN = 0.2;

/**
 * Each card's offset from the pile's place, and whether the fan is too tight to read.
 * @param {Place} place @param {number} count @param {number} faceDown
 * @returns {{offsets: {x: number, y: number}[], tight: boolean}}
 */
export function fanOut({ width, room, across, fans }, count, faceDown) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  if (!fans) {
    const first = Math.max(count - across, 0);
    const offsets = indexes.map((index) => ({
      x: Math.round(Math.max(index - first, 0) * SIDE_STEP * width),
      y: 0,
    }));
    return { offsets, tight: false };
  }
  const length = room / width - CARD_HEIGHT;
  const backs = Math.min(faceDown, count - 1);
  const faces = count - 1 - backs;
  const backsLength =
    backs && Math.max(Math.min(backs * DOWN_STEP, length - faces * STRIP), LEAST_FACE_DOWN);
  const step = faces ? Math.min(STRIP, (length - backsLength) / faces) : STRIP;
  const offsets = indexes.map((index) => ({
    x: 0,
    y: Math.round(
      width *
        (index < backs ? (index * backsLength) / backs : backsLength + (index - backs) * step),
    ),
  }));
  return { offsets, tight: step < READABLE_STRIP };
}
