/** Cards, piles, moves and refusals in words, for the screen and for screen readers. */

/** @import { Objection } from "../rules/legal.js" */
/** @import { Rules } from "../rules/load.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Position } from "../rules/position.js" */

import { isFaceDown, isShown } from "../rules/cards.js";
import { runLimit, takenOn } from "../rules/legal.js";
import { STOCK } from "../rules/moves.js";
import { counted } from "../ui/words.js";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const COLOURS = { CS: "black", DH: "red" };
const MAX_CARDS_READ = 13;

/** @param {string} rank */
const rankName = (rank) => RANKS[rank] ?? rank;

/** @param {string} words */
const article = (words) => (/^[A8]/.test(words) ? "an" : "a");

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string} card */
export const cardName = (card) =>
  isShown(card) ? `${rankName(card[0])} of ${SUITS[card[1]]}` : "a card waiting to turn";

/** @param {Rules} rules @param {string} name */
export function pileName(rules, name) {
  const { role, steps } = rules.piles[name];
  const number = name.replace(/\D/g, "");
  const twoWays = Object.values(rules.piles).some(
    (pile) => pile.role === role && pile.steps[0] !== steps[0],
  );
  const way = role === "foundation" && twoWays ? (steps[0] > 0 ? "up " : "down ") : "";
  return `${way}${role === "tableau" ? "column" : role} ${number}`.trim();
}

/** A set of cards in few words: "a red 6", "a 5 or 7", "the 9 of clubs". @param {string[]} cards */
function describeCards(cards) {
  if (cards.length === 1) return `the ${cardName(cards[0])}`;
  const ranks = [...new Set(cards.map(([rank]) => rankName(rank)))];
  if (ranks.length === 13) return "any card";
  const suits = [...new Set(cards.map((card) => card[1]))].join("");
  const words = [COLOURS[suits], ranks.join(" or "), SUITS[suits] && `of ${SUITS[suits]}`]
    .filter(Boolean)
    .join(" ");
  return `${article(words)} ${words}`;
}

/** @param {string[]} ranks Those that complete a foundation. */
export function noLastCard(ranks) {
  const names = ranks
    .map(rankName)
    .sort()
    .map((name) => `${article(name)} ${name}`);
  return `This game can't be solved now: it must end on ${names.join(" or ")}, and no pile has one at the bottom.`;
}

/** @param {Rules} rules @param {string} name @param {string[]} cards */
export function pileLabel(rules, name, cards) {
  const { role, capacity } = rules.piles[name];
  const title = capitalised(pileName(rules, name));
  if (name === STOCK) return `${title}: ${counted(cards.length, "card")}`;
  const faceUp = cards.filter((card) => !isFaceDown(card)).reverse();
  const read = faceUp.slice(0, role === "foundation" ? 1 : MAX_CARDS_READ).map(cardName);
  const taken = takenOn(rules, name, cards.at(-1));
  const parts = [
    cards.length ? read.join(", on ") : "empty",
    faceUp.length < cards.length && `${cards.length - faceUp.length} face down`,
    role === "waste" && cards.length > 0 && counted(cards.length, "card"),
    role === "foundation" && cards.length === capacity
      ? "complete"
      : (role === "foundation" || !cards.length) &&
        taken.length > 0 &&
        `takes ${describeCards(taken)}`,
  ];
  return `${title}: ${parts.filter(Boolean).join("; ")}`;
}

/** The cards that a move would lift. @param {Position} position @param {{from: string, count: number}} move */
export function runName({ piles }, { from, count }) {
  const first = cardName(piles[from][piles[from].length - count]);
  return count > 1 ? `${first} and ${count - 1} more` : first;
}

/** @param {Position} position Before the move. @param {Move} move */
export function moveName(position, move) {
  if (move.from === STOCK) return "Draw from the stock";
  if (move.to === STOCK) return "Turn the waste over";
  return `${runName(position, move)} from ${pileName(position.rules, move.from)} to ${pileName(position.rules, move.to)}`;
}

/** For the eye, which sees the piles light up and knows no pile by number. @param {Position} position @param {Move} move */
export function hintFor(position, move) {
  if ([move.from, move.to].includes(STOCK))
    return `Hint: ${moveName(position, move).toLowerCase()}.`;
  return `Hint: move the ${runName(position, move)} to the lit pile.`;
}

/** @param {Position} position @param {Move} move @param {Objection} objection */
export function refusal(position, { to, count }, objection) {
  const { rules, piles } = position;
  if (objection === "no-room")
    return `That is ${count} cards, and there is only room to move ${runLimit(position, to)}. Empty a cell or a column first.`;
  if (objection !== "misfit") {
    return {
      empty: "There is no card there.",
      stock: "The stock takes no cards.",
      "one-pass": "You can go through the stock only once.",
      waiting: "That card is still turning.",
      single: "Only one card at a time goes there.",
      full: "A cell holds only one card.",
      complete: "That foundation is complete.",
    }[objection];
  }
  const { role, steps } = rules.piles[to];
  const top = piles[to].at(-1);
  const taken = takenOn(rules, to, top);
  if (taken.length)
    return `That ${role === "foundation" ? role : "pile"} takes ${describeCards(taken)}.`;
  if (role === "reserve" || role === "waste") return `The ${role} takes no cards.`;
  if (!top) return "An empty column stays empty.";
  return steps.length ? `Nothing goes on the ${cardName(top)}.` : "That spot holds one card.";
}
