/** Choosing the table's felt and the cards' backs. The colours are in table-looks.css. */

import { recall, remember } from "../net/storage.js";
import { gettext } from "../ui/language.js";
import { build } from "./dom.js";

/** @type {Record<string, string>} */
const COLOURS = {
  green: gettext("Green"),
  blue: gettext("Blue"),
  plum: gettext("Purple"),
  slate: gettext("Grey"),
  red: gettext("Red"),
  black: gettext("Black"),
};

const LOOKS = {
  felt: { label: gettext("Table colour"), colours: ["green", "blue", "plum", "slate"] },
  back: { label: gettext("Card backs"), colours: ["red", "blue", "black"] },
};

/** @param {HTMLElement} surface Takes the chosen colours. @returns {HTMLElement[]} A row of swatches for each. */
export function lookChoosers(surface) {
  return Object.entries(LOOKS).map(([part, { label, colours }]) => {
    const key = `table-${part}`;
    const swatches = colours.map(
      (colour) =>
        `<input type="radio" class="swatch" name="${part}" value="${colour}" data-${part}="${colour}" aria-label="${COLOURS[colour]}">`,
    );
    const row = build(
      `<div class="swatches" role="radiogroup" aria-label="${label}"><span>${label}</span>${swatches.join("")}</div>`,
    );
    surface.dataset[part] = recall(key) ?? colours[0];
    for (const swatch of row.querySelectorAll("input")) {
      swatch.checked = swatch.value === surface.dataset[part];
      swatch.addEventListener("change", () => {
        surface.dataset[part] = swatch.value;
        remember(key, swatch.value);
      });
    }
    return row;
  });
}
