/** The deck. A card is drawn 100 by 140, with rank and suit in the top 40, which a fan leaves in view. */

/** @import { Pile } from "../rules/load.js" */

import { isShown } from "../rules/cards.js";
import { build } from "./dom.js";

/** Strokes 20 wide and 28 tall: drawn, so that they are as large and as bold on every device. @type {Record<string, string>} */
const RANKS = {
  A: "M0 28 10.5 0 21 28M4 19.5h13",
  2: "M1.5 7C2 2.5 5.5 0 10 0s8.5 3 8.5 7.5C18.5 15 6 19.5 1.5 28H19",
  3: "M2 0h16L9 11.5c6-.5 10 3 10 8S15 28 10 28c-4 0-7.5-1.5-9-4.5",
  4: "M15.5 28V0L0 20.5h21",
  5: "M17.5 0H4L2.5 13c2-1.5 4.5-2.5 7.5-2.5 5.5 0 9 3.5 9 8.5s-4 9-9.5 9c-3.5 0-6.5-1.5-8-4",
  6: "M15.5 0C7 .5 1 8 1 19a9 9 0 0 0 18 0 9 8.5 0 0 0-18 0",
  7: "M1 0h18Q9 13 7.5 28",
  8: "M10 12.5a7.5 6.25 0 0 1 0-12.5 7.5 6.25 0 0 1 0 12.5 9 7.75 0 0 0 0 15.5 9 7.75 0 0 0 0-15.5",
  9: "M4.5 28C13 27.5 19 20 19 9A9 9 0 0 0 1 9a9 8.5 0 0 0 18 0",
  T: "M-1.5 4l5-4v28M20.5 0c-5.5 0-8 5-8 14s2.5 14 8 14 8-5 8-14-2.5-14-8-14z",
  J: "M8 0h8.5v20c0 5-3 8-7.5 8s-7.5-2.5-8-6.5",
  Q: "M11 0C4 0 0 5 0 13.5S4 27 11 27s11-5 11-13.5S18 0 11 0zM13 19l10 10",
  K: "M2 0v28M18.5 0 2 17.5M8.5 11.5 19.5 28",
};

/** Shapes 100 tall, centred where the pen is. Every number is a length, so that they scale. @type {Record<string, string>} */
const SUITS = {
  C: "m0-50c19.5 0 30.5 22.5 18 37.5c11.5-4 24.5 1.5 29 13c4.5 11.5-0.5 25-12 29.5c-11.5 5-24.5 0-30-11c1 14 5 24 14 31l-38 0c9-7 13-17 14-31c-5.5 11-18.5 16-30 11c-11.5-4.5-16.5-18-12-29.5c4.5-11.5 17.5-17 29-13c-12.5-15-1.5-37.5 18-37.5z",
  D: "m0-52q17 29 40 52q-23 23-40 52q-17-29-40-52q23-23 40-52z",
  H: "m0 48c-13-23-48-42-48-69c0-15 11-25 24-25c12 0 21 8 24 19c3-11 12-19 24-19c13 0 24 10 24 25c0 27-35 46-48 69z",
  S: "m0-52c12 22 44 38 44 62c0 13-9 21-20 21c-8 0-15-4-19-11c1 13 5 23 14 30l-38 0c9-7 13-17 14-30c-4 7-11 11-19 11c-11 0-20-8-20-21c0-24 32-40 44-62z",
};

/** A crown, a lily and a shield, each with the height at which it bears its suit. @type {Record<string, [string, number]>} */
const EMBLEMS = {
  K: [
    "M25 110 17 72l19 14 14-24 14 24 19-14-8 38zM25 114h50v8H25zM17 64a4 4 0 1 0 .1 0zM83 64a4 4 0 1 0 .1 0zM48 48h4v4h4v4h-4v7h-4v-7h-4v-4h4z",
    96,
  ],
  Q: [
    "M31 112C30 98 24 88 15 81c11-2 19 2 24 8-5-11-9-15-11-24 8 2 13 7 16 13-1-8 1-15 6-21 5 6 7 13 6 21 3-6 8-11 16-13-2 9-6 13-11 24 5-6 13-10 24-8-9 7-15 17-16 31q-19-4-38 0zM31 116q19-4 38 0v6q-19-4-38 0zM50 49a3.5 3.5 0 1 0 .1 0z",
    96,
  ],
  J: ["M50 54q11 9 25 8v26c0 17-11 29-25 36-14-7-25-19-25-36V62q14 1 25-8z", 88],
};

/** The rows of pips in the two side columns, and in the middle one, from 0 at the top to 6. @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [0.5, 5.5]],
  3: [[], [0, 3, 6]],
  4: [[0.5, 5.5], []],
  5: [[0, 6], [3]],
  6: [[0, 3, 6], []],
  7: [[0, 3, 6], [1.5]],
  8: [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  9: [[0, 2, 4, 6], [3]],
  T: [
    [0, 2, 4, 6],
    [1, 5],
  ],
};

/**
 * One path for any number of pips: an element or a transform for each is paid for in every frame.
 * @param {string} suit @param {number} size @param {number[][]} centres @param {string} [name]
 */
function pips(suit, size, centres, name = "") {
  const shape = SUITS[suit].replace(/[\d.]+/g, (length) => ((+length * size) / 100).toFixed(2));
  return `<path class="${name}" d="${centres.map((centre) => `M${centre}${shape}`).join("")}"/>`;
}

/** @param {string} rank @param {string} transform */
const letter = (rank, transform) =>
  `<path class="card-rank" d="${RANKS[rank]}" transform="${transform}"/>`;

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank in EMBLEMS) {
    const [emblem, y] = EMBLEMS[rank];
    return `<rect class="card-panel" x="7" y="44" width="86" height="89" rx="5"/>
      <path class="card-emblem" d="${emblem}"/>${pips(suit, rank === "J" ? 30 : 21, [[50, y]])}`;
  }
  if (!(rank in PIPS))
    return `<circle class="card-ring" cx="50" cy="88" r="40"/>${pips(suit, 54, [[50, 87]])}`;
  const [sides, middle] = PIPS[rank];
  const size = sides.length > 3 ? 20 : 24;
  /** @param {number[]} rows @param {number} x */
  const column = (rows, x) => rows.map((row) => [x, 54 + row * 10.9]);
  const centres = [...column(sides, 25), ...column(middle, 50), ...column(sides, 75)];
  return pips(suit, size, centres, "card-pips") + pips(suit, 66, [[50, 90]], "card-lone-pip");
}

/** @type {Map<string, HTMLElement>} */
const drawn = new Map();

/** A new element that shows a card's face, or the back. @param {string} card */
export function drawCard(card) {
  const [rank, suit] = card;
  const art =
    drawn.get(card) ??
    build(
      isShown(card)
        ? `<svg class="card-face suit-${suit}" viewBox="0 0 100 140" aria-hidden="true">
          <path class="card-rank card-index" d="${RANKS[rank]}"/>
          ${pips(suit, 31, [[78, 22]], "card-corner")}${picture(rank, suit)}
          <path class="card-rank card-large-rank" d="${RANKS[rank]}" transform="translate(${rank === "T" ? 20 : 28} 60) scale(2.15)"/></svg>`
        : `<div class="card-back"></div>`,
    );
  drawn.set(card, art);
  return /** @type {HTMLElement} */ (art.cloneNode(true));
}

/** The mark on the felt under a pile: what starts it, or that nothing does. @param {Pile} pile @param {boolean} redeals */
export function drawSlot({ role, starts }, redeals) {
  let mark = "";
  if (role === "stock" && redeals) {
    mark = `<path class="card-rank" d="M72 62a23 23 0 1 0-1 19M73 46v17H56"/>`;
  } else if (!starts.length && role !== "waste") {
    mark = `<path class="card-rank slot-closed" d="M39 59l22 22M61 59 39 81"/>`;
  } else if (starts.length === 1) {
    mark = letter(starts[0][0], "translate(37 28) scale(1.3)") + pips(starts[0][1], 38, [[50, 96]]);
  } else if (new Set(starts.map(([rank]) => rank)).size === 1) {
    mark = letter(starts[0][0], "translate(33 45) scale(1.7)");
  }
  return build(`<svg class="pile-slot" viewBox="0 0 100 140" aria-hidden="true">${mark}</svg>`);
}
