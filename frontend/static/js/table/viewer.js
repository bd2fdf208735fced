/** A board to watch: for replays and for following another racer. */

import { loadRules } from "../rules/load.js";
import { Board } from "./board.js";

/**
 * @param {HTMLElement} element The board fills it, so it needs a height.
 * @param {string} slug
 * @returns {Promise<Pick<Board, "show" | "destroy">>}
 */
export async function mountViewer(element, slug) {
  return new Board(element, await loadRules(slug));
}
