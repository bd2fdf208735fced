/** Fetches a variant's table, which games/engine/browser.py writes. */

import { api } from "../net/api.js";

/**
 * @typedef {object} Pile
 * @property {"foundation" | "tableau" | "cell" | "reserve" | "stock" | "waste"} role
 * @property {number} build Its entry in `builds`.
 * @property {string[]} starts The cards that it takes when empty.
 * @property {number[]} steps The ways it builds: 1 is up and -1 is down.
 * @property {number} capacity
 * @property {number} dealt
 * @property {"all" | "top" | "none"} faceUp
 * @property {boolean} runs
 * @property {boolean} limitedRuns A run moves only as far as `runLimit` allows.
 * @property {boolean} refills
 *
 * @typedef {{groups: string[][], shrinks: boolean, enlarges: boolean}} Row
 * @typedef {Row[][]} Layout Panels from left to right, each with its rows.
 *
 * @typedef {object} Rules
 * @property {string} slug
 * @property {string} name
 * @property {number} cards
 * @property {number} draw
 * @property {boolean} redeals
 * @property {Record<string, string[] | undefined>[]} builds The cards taken on each top card.
 * @property {Record<string, Pile>} piles
 * @property {Layout[]} layouts
 */

/** @type {Map<string, Promise<Rules>>} */
const loaded = new Map();

/** For a table that came with the page. @param {Rules} rules */
export function keepRules(rules) {
  loaded.set(rules.slug, Promise.resolve(rules));
}

/** @param {string} slug @returns {Promise<Rules>} */
export function loadRules(slug) {
  const rules = loaded.get(slug) ?? api("GET", `/variants/${slug}`);
  loaded.set(slug, rules);
  rules.catch(() => loaded.delete(slug));
  return rules;
}
