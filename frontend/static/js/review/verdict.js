/** A review in words. It says no more than the server proved. */

/** @import { Position } from "../rules/position.js" */

import { parseMove, STOCK } from "../rules/moves.js";
import { moveName } from "../table/words.js";

/**
 * As `GET /api/v1/attempts/{id}/review` gives it.
 * @typedef {object} Review
 * @property {number | null} winnable_until
 * @property {"lost" | "unknown" | null} then
 * @property {string[]} [line]
 * @property {string | null} move
 * @property {number | null} move_number
 * @property {number} lead_in
 * @property {string | null} reason
 * @property {boolean} hidden
 */

const UNSURE = "Cards were still hidden, so you could not have been sure.";

/**
 * @param {Review} review
 * @returns {{headline: string, detail: string, retry: string}}
 */
export function verdictOf({ winnable_until, then, move_number, lead_in, reason, hidden }) {
  const lost = then === "lost";
  if (winnable_until === null) {
    const headline = lost ? "This deal cannot be solved" : "We found no solution to this deal";
    return {
      headline,
      detail: lost ? "No move of yours lost it." : "There may be one.",
      retry: "",
    };
  }
  /** @param {string} sentence */
  const withDoubt = (sentence) => `${sentence} ${hidden ? UNSURE : ""}`.trim();
  if (move_number === null) {
    const headline = "You could still have solved it from here";
    return { headline, detail: withDoubt(""), retry: "Play on from here" };
  }
  const number = move_number - lead_in;
  if (number < 1) {
    return {
      headline: lost
        ? "It was lost before you took over"
        : "We found no solution from where you began",
      detail: "It could be solved from this earlier position.",
      retry: "Try again from here",
    };
  }
  return {
    headline: lost ? `Move ${number} lost it` : `We found no solution after move ${number}`,
    detail: withDoubt(
      lost ? (reason ?? "Until then it could be solved.") : "We may have missed one.",
    ),
    retry: `Try again from move ${number}`,
  };
}

/** A move by its cards, since only a keyboard player knows piles by number. @param {Position} position @param {string} written */
export function moveInWords(position, written) {
  const move = parseMove(written);
  if (move.from === STOCK || move.to === STOCK) return moveName(position, move).toLowerCase();
  const { rules, piles } = position;
  const { role } = rules.piles[move.to];
  const top = piles[move.to].at(-1);
  const cards = piles[move.from].slice(-move.count).map(shortName);
  const lifted = cards.length > 1 ? `${cards[0]} and ${cards.length - 1} more` : cards[0];
  const way = rules.piles[move.from].role === "foundation" ? "across" : "home";
  if (role === "foundation") return `${lifted} ${way}${top ? `, onto ${shortName(top)}` : ""}`;
  if (top) return `${lifted} onto ${shortName(top)}`;
  return `${lifted} to an empty ${role === "cell" ? "cell" : "column"}`;
}

/** As the card's corner reads. The selector keeps a phone from drawing the suit as an emoji. @param {string} card */
const shortName = ([rank, suit]) =>
  `${rank.replace("T", "10")}${"♣♦♥♠"["CDHS".indexOf(suit)]}\uFE0E`;
