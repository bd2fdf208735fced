/** Players count only the moves that they kept, in a result, a replay and a review alike. */

/**
 * The number of the position before any of these moves, and after each. A position that was later
 * taken back has none, so that a number never names two.
 * @param {string[]} moves The player's own. A rescue's undos may reach back past the first.
 */
export function moveNumbers(moves) {
  const counts = [0];
  for (const [n, move] of moves.entries())
    counts.push(move === "restart" ? 0 : Math.max(counts[n] + (move === "undo" ? -1 : 1), 0));
  let least = Infinity;
  const backwards = counts.reverse().map((count) => {
    least = Math.min(least, count);
    return count === least ? count : null;
  });
  return backwards.reverse();
}
