/** Steps through a record. */

/** @import { Piles } from "./position.js" */

import { loadRules } from "./load.js";
import { layOut, play, viewOf } from "./position.js";

/**
 * @param {{variant: string, piles: Piles, moves: string[]}} record
 * @returns {Promise<{length: number, viewAt: (n: number) => Piles}>} `viewAt(n)` gives the piles
 *   as the player saw them after `n` moves.
 */
export async function replayOf({ variant, piles, moves }) {
  const positions = [layOut(await loadRules(variant), piles)];
  for (const [n, move] of moves.entries()) positions.push(play(positions[n], move));
  return { length: moves.length, viewAt: (n) => viewOf(positions[n]) };
}
