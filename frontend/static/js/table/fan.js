/** How the cards of one pile overlap. Constants are in card widths. */

/** @import { Place } from "./layout.js" */

export const CARD_HEIGHT = 1.4;
/** The top of a card, which holds its rank and suit. */
export const STRIP = 0.41;
export const DOWN_STEP = 0.09;
export const SIDE_STEP = 0.37;
/** With room to spare, a fan opens wider, which gives a finger more to aim at. */
const ROOMY = { strip: 0.435, down: 0.13, belowWidth: 68 };
const READABLE_STRIP = 0.37;
const LEAST_SQUEEZE = 0.55;
/** Face-down cards squeeze together, but keep room for their count. */
const LEAST_FACE_DOWN = 0.2;

/**
 * Each card's offset from the pile's place, and how far a tight fan's ranks must shrink (1: not at all).
 * @param {Place} place @param {number} count @param {number} faceDown
 * @returns {{offsets: {x: number, y: number}[], squeeze: number}}
 */
export function fanOut({ width, room, across, fans }, count, faceDown) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  if (!fans) {
    const first = Math.max(count - across, 0);
    const offsets = indexes.map((index) => ({
      x: Math.round(Math.max(index - first, 0) * SIDE_STEP * width),
      y: 0,
    }));
    return { offsets, squeeze: 1 };
  }
  const length = room / width - CARD_HEIGHT;
  const backs = Math.min(faceDown, count - 1);
  const faces = count - 1 - backs;
  const most = width < ROOMY.belowWidth ? ROOMY : { strip: STRIP, down: DOWN_STEP };
  const backsLength =
    backs && Math.max(Math.min(backs * most.down, length - faces * most.strip), LEAST_FACE_DOWN);
  const step = faces ? Math.min(most.strip, (length - backsLength) / faces) : STRIP;
  const offsets = indexes.map((index) => ({
    x: 0,
    y: Math.round(
      width *
        (index < backs ? (index * backsLength) / backs : backsLength + (index - backs) * step),
    ),
  }));
  return { offsets, squeeze: step < READABLE_STRIP ? Math.max(step / STRIP, LEAST_SQUEEZE) : 1 };
}
