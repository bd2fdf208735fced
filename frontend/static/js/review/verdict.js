/** A review in words. It says no more than the server proved. */

/** @import { Position } from "../rules/position.js" */

import { parseMove, STOCK } from "../rules/moves.js";
import { gettext } from "../ui/language.js";

/**
 * @typedef {object} Step
 * @property {string} action
 * @property {string} why
 * @property {string | null} goal
 * @property {{pile: string, index: number} | null} target
 * @property {{name: string, url: string} | null} technique
 */

/**
 * As `GET /api/v1/attempts/{id}/review` gives it.
 * @typedef {object} Review
 * @property {number | null} winnable_until
 * @property {"lost" | "unknown" | null} then
 * @property {string[]} [line]
 * @property {{moves: string[], steps: Step[]}[]} [plans]
 * @property {string | null} [clash]
 * @property {Step["technique"]} [technique]
 * @property {string | null} move
 * @property {number | null} move_number
 * @property {number | null} own_move_number
 * @property {string | null} reason
 * @property {boolean} hidden
 * @property {boolean} hinted
 */

/**
 * @param {Review} review
 * @returns {{headline: string, details: string[], retry: string}}
 */
export function verdictOf(review) {
  const { winnable_until, then, own_move_number: number, reason, clash } = review;
  const lost = then === "lost";
  if (winnable_until === null) {
    return {
      headline: lost
        ? gettext("This deal cannot be solved")
        : gettext("We found no solution to this deal"),
      details: lost ? [] : [gettext("There may be one.")],
      retry: "",
    };
  }
  if (number === null) {
    const headline = gettext("You could still have solved it from here");
    return { headline, details: [], retry: gettext("Play on from here") };
  }
  if (number === 0) {
    return {
      headline: lost
        ? gettext("The game was lost before your first move")
        : gettext("We found no solution from where you began"),
      details: [gettext("It could be solved from this earlier position.")],
      retry: gettext("Play on from here"),
    };
  }
  const why = reason ?? clash;
  // Translators: "one" is a solution. This follows "We found no solution after move 12".
  const doubt = gettext("There may be one. The solution that we found avoids that move.");
  return {
    headline: lost
      ? // Translators: "it" is the game, which could no longer be solved after that move.
        gettext("Move %(number)s lost it", { number })
      : gettext("We found no solution after move %(number)s", { number }),
    details: [...(lost ? [] : [doubt]), ...(why ? [why] : []), ...excuses(review)],
    retry: gettext("Try again from move %(number)s", { number }),
  };
}

/** What the player could not help. @param {Review} review */
function excuses({ hinted, hidden, then }) {
  if (hinted && hidden) return [gettext("You followed a hint, and hints cannot see hidden cards.")];
  if (hinted) return [gettext("You followed a hint, and hints can be wrong.")];
  if (!hidden || then !== "lost") return [];
  return [gettext("Cards were still hidden, so you could not have been sure.")];
}

/** The label of the move that the review is about. @param {Review} review */
export function whoseMove({ hinted, own_move_number }) {
  if (hinted) return gettext("The hint:");
  return own_move_number ? gettext("Your move:") : gettext("The move made:");
}

/** A move by its cards, since only a keyboard player knows piles by number. @param {Position} position @param {string} written */
export function moveInWords({ rules, piles }, written) {
  const { from, to, count } = parseMove(written);
  if (from === STOCK) return gettext("Draw from the stock");
  if (to === STOCK) return gettext("Turn the waste over");
  const { role } = rules.piles[to];
  const under = piles[to].at(-1);
  const [card, top] = [symbolOf(piles[from].slice(-count)[0]), under && symbolOf(under)];
  if (role === "foundation" && rules.piles[from].role !== "foundation") {
    // Translators: A move, such as "5♣ home, onto 6♦". The card goes to a foundation.
    return top
      ? gettext("%(card)s home, onto %(top)s", { card, top })
      : gettext("%(card)s home", { card });
  }
  if (top) return gettext("%(card)s onto %(top)s", { card, top });
  if (role === "foundation") return gettext("%(card)s to an empty foundation", { card });
  if (role === "cell") return gettext("%(card)s to an empty cell", { card });
  return gettext("%(card)s to an empty column", { card });
}

/** As the card's corner reads. The selector keeps a phone from drawing the suit as an emoji. @param {string} card */
const symbolOf = ([rank, suit]) =>
  `${rank.replace("T", "10")}${"♣♦♥♠"["CDHS".indexOf(suit)]}\uFE0E`;
