/** What the table says of its own gestures and keys. */

import { gettext, pgettext } from "../ui/language.js";
import { TIPS } from "./tips.js";

const SHIFT = pgettext("key", "Shift");

/** @type {[string[], string][]} */
const KEYS = [
  [["←", "↑", "→", "↓"], gettext("Go to a pile")],
  [
    [pgettext("key", "Enter"), pgettext("key", "Space")],
    gettext("Pick up or put down. Press twice to play the card"),
  ],
  [["1 … 9", "0", "-", "="], gettext("Choose a column, with the top row of keys")],
  [["Q", "W", "E", "R"], gettext("Choose a reserve or a cell")],
  [["S"], gettext("Choose the waste")],
  [["D"], gettext("Draw from the stock")],
  [["F"], gettext("Send the card home, or make its only move")],
  [["G"], gettext("Hold all the cards that can go together")],
  [[`${SHIFT}+↑`, `${SHIFT}+↓`], gettext("Hold one card more, or one fewer")],
  [["T"], gettext("Go to the next pile that takes the held cards")],
  [["V"], gettext("See all the cards of a pile")],
  [["Esc"], gettext("Put the held cards back")],
  [["U", "Z"], gettext("Undo")],
  [["A"], pgettext("button", "Finish")],
  [[`${SHIFT}+H`], gettext("Hint")],
  [[`${SHIFT}+P`], gettext("Pause")],
  [["L"], gettext("Read out the possible moves")],
  [["C"], gettext("Read out the time, your cards home and your place")],
  [["M"], gettext("Menu")],
  [["?"], gettext("Keys")],
];

export const KEYS_MARKUP = `<dl class="play-keys">${KEYS.map(
  ([keys, meaning]) =>
    `<dt translate="no">${keys.map((key) => `<kbd>${key}</kbd>`).join(" ")}</dt><dd>${meaning}</dd>`,
).join("")}</dl>`;

export const RESCUE = gettext("Rescue takes you back to where it could be solved.");

export const TIPS_MARKUP = `<ul class="play-tips">${Object.values(TIPS)
  .map((tip) => `<li>${tip}</li>`)
  .join("")}</ul>`;
