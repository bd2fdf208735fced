/**
 * Cards, piles, moves and refusals in words, for the screen and for screen readers.
 * The name of a card or a pile is a label, which never needs an article or a case.
 */

/** @import { Objection } from "../rules/legal.js" */
/** @import { Pile, Rules } from "../rules/load.js" */
/** @import { Move } from "../rules/moves.js" */
/** @import { Position } from "../rules/position.js" */

import { isFaceDown, isShown } from "../rules/cards.js";
import { runLimit, takenOn } from "../rules/legal.js";
import { STOCK } from "../rules/moves.js";
import { COMMA, labelled, sentences } from "../ui/joining.js";
import { gettext, LOCALE, ngettext, pgettext } from "../ui/language.js";

/** @type {Record<string, string>} */
const RANKS = {
  A: pgettext("card", "Ace"),
  T: "10",
  J: pgettext("card", "Jack"),
  Q: pgettext("card", "Queen"),
  K: pgettext("card", "King"),
};
/** @type {Record<string, (rank: string) => string>} */
const IN_SUIT = {
  // Translators: A card's name with no article, such as "7 of clubs" or "Queen of clubs".
  C: (rank) => gettext("%(rank)s of clubs", { rank }),
  D: (rank) => gettext("%(rank)s of diamonds", { rank }),
  H: (rank) => gettext("%(rank)s of hearts", { rank }),
  S: (rank) => gettext("%(rank)s of spades", { rank }),
};
const ROLES = {
  // Translators: The name of a pile, with no article. A number may follow it.
  tableau: pgettext("pile", "Column"),
  foundation: pgettext("pile", "Foundation"),
  stock: pgettext("pile", "Stock"),
  // Translators: Also written under a small card, so use one short word.
  waste: pgettext("pile", "Waste"),
  // Translators: Also written under a small card, so use one short word.
  reserve: pgettext("pile", "Reserve"),
  // Translators: A free cell. Also written under a small card, so use one short word.
  cell: pgettext("pile", "Cell"),
};
const SUIT_COUNT = 4;
const MAX_CARDS_READ = 13;

/** @param {string} rank */
const rankName = (rank) => RANKS[rank] ?? rank;

/** @param {string[]} names */
const oneOf = (names) => new Intl.ListFormat(LOCALE, { type: "disjunction" }).format(names);

/** @param {number} count */
const cardCount = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/** @param {string} card */
export const cardName = (card) =>
  isShown(card) ? IN_SUIT[card[1]](rankName(card[0])) : gettext("Unknown card");

/** @param {number} home @param {number} cards */
export const cardsHome = (home, cards) =>
  gettext("%(home)s of %(cards)s cards home", { home, cards });

/** @param {Pile["role"]} role */
export const roleName = (role) => ROLES[role];

/** @param {Rules} rules @param {string} name */
export function pileName(rules, name) {
  const { role, steps } = rules.piles[name];
  const twoWays =
    role === "foundation" &&
    Object.values(rules.piles).some((pile) => pile.role === role && pile.steps[0] !== steps[0]);
  const way =
    steps[0] > 0 ? pgettext("pile", "Up foundation") : pgettext("pile", "Down foundation");
  return `${twoWays ? way : ROLES[role]} ${name.replace(/\D/g, "")}`.trim();
}

/** What a pile takes, by rank alone where any suit will do. @param {string[]} cards */
function takes(cards) {
  const ranks = [...new Set(cards.map(([rank]) => rankName(rank)))];
  if (ranks.length === 13) return gettext("Any card can go here.");
  const names = cards.length === ranks.length * SUIT_COUNT ? ranks : cards.map(cardName);
  // Translators: What a pile takes next, such as "8 or 10" or "2 of clubs".
  return gettext("This pile takes: %(cards)s.", { cards: oneOf(names) });
}

/** @param {string[]} ranks Those that complete a foundation. */
export function noLastCard(ranks) {
  // Translators: The ranks are such as "Ace or King".
  return gettext(
    "This game cannot be solved now. It must end on this card: %(ranks)s. No pile has one at the bottom.",
    { ranks: oneOf(ranks.map(rankName).sort()) },
  );
}

/** @param {Rules} rules @param {string} name @param {string[]} cards */
export function pileLabel(rules, name, cards) {
  const { role, capacity } = rules.piles[name];
  const title = pileName(rules, name);
  if (name === STOCK) return labelled(title, cardCount(cards.length));
  const home = role === "foundation";
  const faceUp = cards.filter((card) => !isFaceDown(card)).reverse();
  const faceDown = cards.length - faceUp.length;
  const [top, ...under] = faceUp.slice(0, home ? 1 : MAX_CARDS_READ).map(cardName);
  const complete = home && cards.length === capacity;
  const taken = !complete && (home || !cards.length) ? takenOn(rules, name, cards.at(-1)) : [];
  const parts = [
    cards.length ? top : pgettext("pile", "Empty"),
    // Translators: Read out after a pile's top card, to list the cards under it.
    under.length && gettext("Underneath: %(cards)s", { cards: under.join(COMMA) }),
    faceDown && ngettext("%(count)s card face down", "%(count)s cards face down", faceDown),
    role === "waste" && cards.length && cardCount(cards.length),
    complete && gettext("This foundation is complete."),
    taken.length && takes(taken),
  ];
  return labelled(title, sentences(parts));
}

/** The cards that a move would lift. @param {Position} position @param {{from: string, count: number}} move */
export function runName({ piles }, { from, count }) {
  const first = cardName(piles[from][piles[from].length - count]);
  return count > 1 ? `${first} (${cardCount(count)})` : first;
}

/** @param {Position} position Before the move. @param {Move} move */
export function moveName(position, move) {
  if (move.from === STOCK) return gettext("Draw from the stock");
  if (move.to === STOCK) return gettext("Turn the waste over");
  const [from, to] = [move.from, move.to].map((name) => pileName(position.rules, name));
  // Translators: A move, read out. The names have no article: if needed, write "from: …, to: …".
  return gettext("%(cards)s from %(from)s to %(to)s", { cards: runName(position, move), from, to });
}

/** @param {Position} position @param {Move} move @param {Objection} objection */
export function refusal(position, { to }, objection) {
  const { rules, piles } = position;
  const top = piles[to].at(-1);
  const taken = takenOn(rules, to, top);
  const closed = gettext("No card can go there.");
  switch (objection) {
    case "no-room":
      return ngettext(
        "There is room to move only %(count)s card. Empty a cell or a column first.",
        "There is room to move only %(count)s cards. Empty a cell or a column first.",
        runLimit(position, to),
      );
    case "empty":
      return gettext("There is no card there.");
    case "stock":
      return closed;
    case "one-pass":
      return gettext("You can go through the stock only once.");
    case "waiting":
      return gettext("That card is still turning.");
    case "single":
      return gettext("Only one card at a time goes there.");
    case "complete":
      return gettext("This foundation is complete.");
  }
  if (objection === "misfit" && taken.length) return takes(taken);
  const { role, steps } = rules.piles[to];
  if (role === "reserve" || role === "waste") return closed;
  if (!top) return gettext("An empty column stays empty.");
  return steps.length ? closed : gettext("There is room for only one card there.");
}
