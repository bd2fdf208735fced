/** What the Python engine wrote for this run: see tests/engine/test_browser_table.py. */

import { readFileSync } from "node:fs";

export const variants = JSON.parse(readFileSync(process.env.VECTORS, "utf8"));

/** A position from piles written as text, such as `{t1: "? 7H"}`. Other piles are empty. */
export function positionOf(slug, written) {
  const { rules } = variants[slug];
  const piles = Object.keys(rules.piles).map((name) => [name, written[name]?.split(" ") ?? []]);
  return { rules, piles: Object.fromEntries(piles), undoStack: [] };
}
