/** What the table says of its own gestures and keys. */

import { TIPS } from "./tips.js";

const KEYS = [
  ["← ↑ → ↓", "Go to a pile"],
  ["Enter Space", "Pick up, or put down. Twice: send the card home, or make its only move"],
  ["1 … 9 0 - =", "The same, straight on that column. These are the top row of any keyboard"],
  ["Q W E R", "The same, on a reserve or a cell"],
  ["S", "The same, on the waste"],
  ["D", "Draw from the stock"],
  ["F", "Send the card home, or make its only move"],
  ["G", "Hold all the cards that can go together"],
  ["Shift+↑ Shift+↓", "Hold one card more, or one fewer"],
  ["T", "Go to the next pile that takes the held cards"],
  ["V", "See all the cards of a pile"],
  ["Esc", "Let go"],
  ["U Z", "Undo"],
  ["A", "Finish, when the rest can all go home"],
  ["Shift+H", "Hint, outside races and dailies"],
  ["Shift+P", "Pause, outside races and dailies"],
  ["L", "Read out the moves that there are"],
  ["C", "Read out the clock, the count and your place"],
  ["M", "Menu"],
  ["?", "These keys"],
];

export const KEYS_MARKUP = `<dl class="play-keys">${KEYS.map(
  ([keys, meaning]) => `<dt>${keys.replace(/[^ …]+/g, "<kbd>$&</kbd>")}</dt><dd>${meaning}</dd>`,
).join("")}</dl>`;

export const RESCUE = "Rescue takes you back to where it could be solved.";

export const TIPS_MARKUP = `<ul class="play-tips" aria-label="Tips">${Object.values(TIPS)
  .map((tip) => `<li>${tip}</li>`)
  .join("")}</ul>`;
