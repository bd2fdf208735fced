/** Moves of cards and how they are written. */

/** @typedef {{from: string, to: string, count: number}} Move A draw or a redeal counts as 1. */

export const STOCK = "stock";
export const WASTE = "waste";

/** @param {string} text A move such as "t1>t4x3". @returns {Move} */
export function parseMove(text) {
  const [, from, to, count] = /^(\w+)>(\w+?)(?:x(\d+))?$/.exec(text) ?? [];
  return { from, to, count: Number(count ?? 1) };
}

/** @param {Move} move */
export const formatMove = ({ from, to, count }) => `${from}>${to}${count > 1 ? `x${count}` : ""}`;
