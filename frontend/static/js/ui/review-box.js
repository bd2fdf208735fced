/** Puts a game's review in a page that includes review/review.html. Its code is fetched only then. */

import { find } from "./dom.js";

/**
 * @typedef {object} ReviewOptions
 * @property {number} attempt The reader's own unsolved game.
 * @property {boolean} [primary] Whether trying again is the page's main action.
 * @property {boolean} [newTab] Whether this page must stay open meanwhile.
 */

/**
 * The box gets a `reviewed` event, whose detail says whether it offers to try again.
 * @param {HTMLElement} box
 * @param {ReviewOptions} options
 */
export function showReview(box, options) {
  const parts = document.importNode(find("#review-parts", HTMLTemplateElement).content, true);
  find("game-review", HTMLElement, parts).dataset.options = JSON.stringify(options);
  // Or the code could run before the sentences of its language have come.
  for (const script of parts.querySelectorAll("script")) script.async = false;
  box.replaceChildren(parts);
  box.hidden = false;
}

/**
 * @param {HTMLElement} box
 * @returns {(attempt: number | null) => void} Keeps the box on this game's review, or empty.
 */
export function followReviews(box) {
  /** @type {number | null} */
  let shown = null;
  return (attempt) => {
    if (attempt === shown) return;
    shown = attempt;
    box.replaceChildren();
    box.hidden = true;
    if (attempt) showReview(box, { attempt, newTab: true });
  };
}
