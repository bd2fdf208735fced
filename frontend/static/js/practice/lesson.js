/** A lesson under way: the position, and the move that it asks for next. */

/** @import { Position } from "../rules/position.js" */

import { realChoices } from "../rules/choices.js";
import { formatMove, parseMove } from "../rules/moves.js";
import { play } from "../rules/position.js";

/** @typedef {{say: string, move: string}} Step */

export class Lesson {
  /** How many steps are done. */
  done = 0;

  /** @param {Position} position @param {Step[]} steps */
  constructor(position, steps) {
    this.position = position;
    this.steps = steps;
  }

  /** @returns {Step | undefined} Nothing once the lesson is over. */
  get step() {
    return this.steps[this.done];
  }

  /** Makes a legal move if it is the one asked for, or as good. @param {string} text @returns {boolean} */
  follow(text) {
    const asked = this.steps[this.done].move;
    if (text !== asked) {
      const [made, wanted] = [parseMove(text), parseMove(asked)];
      const alike = realChoices(this.position, [made, wanted]).length === 1;
      if (made.from !== wanted.from || made.count !== wanted.count || !alike) return false;
      this.#swapPiles(made.to, wanted.to);
    }
    this.position = play(this.position, text);
    this.done += 1;
    return true;
  }

  /** One empty foundation is as good as the next, so later steps follow the player's choice. @param {string} a @param {string} b */
  #swapPiles(a, b) {
    /** @param {string} name */
    const swap = (name) => ({ [a]: b, [b]: a })[name] ?? name;
    this.steps = this.steps.map(({ say, move }) => {
      const { from, to, count } = parseMove(move);
      return { say, move: formatMove({ from: swap(from), to: swap(to), count }) };
    });
  }
}
