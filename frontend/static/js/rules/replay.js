/** Steps through a record. */

/** @import { Piles } from "./position.js" */

import { loadRules } from "./load.js";
import { layOut, play, viewOf } from "./position.js";

/**
 * `viewAt(n)` gives the piles as the player saw them after `n` moves.
 * @param {{variant: string, piles: Piles, moves: string[], lead_in?: number}} record
 */
export async function replayOf({ variant, piles, moves, lead_in = 0 }) {
  const rules = await loadRules(variant);
  const positions = [layOut(rules, piles)];
  for (const [n, move] of moves.entries())
    positions.push(move === "restart" ? positions[lead_in] : play(positions[n], move));
  return { rules, length: moves.length, viewAt: (/** @type {number} */ n) => viewOf(positions[n]) };
}
