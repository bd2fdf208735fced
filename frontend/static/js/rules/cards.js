/**
 * A card is its name, such as "7H". A face-down card is "?", or "?7H" if it has been seen before.
 * A card that has been turned up, and that the server has yet to name, is "*".
 */

export const FACE_DOWN = "?";
export const WAITING = "*";

/** @param {string} card */
export const isFaceDown = (card) => card[0] === FACE_DOWN;

/** Whether the card is face up and named. @param {string} card */
export const isShown = (card) => card !== WAITING && !isFaceDown(card);

/** @param {string} card */
export const turnUp = (card) => card.slice(1) || WAITING;

/** @param {string} card */
export const turnDown = (card) => (card === WAITING ? FACE_DOWN : FACE_DOWN + card);

/** The card as it looks on the table. @param {string} card */
export const faceOf = (card) => (isFaceDown(card) ? FACE_DOWN : card);
