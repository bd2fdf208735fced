/** A lesson under way: the position, and what it asks for next. */

/** @import { Position } from "../rules/position.js" */

import { realChoices } from "../rules/choices.js";
import { formatMove, parseMove } from "../rules/moves.js";
import { play } from "../rules/position.js";

/**
 * Either a move, made so many times, or a pile to press and hold.
 * @typedef {{say: string, move: string | null, times: number, hold: string | null}} Step
 */

const HELD = "held";

export class Lesson {
  /** Each move made and each pile held, for `resume`. @type {string[]} */
  log = [];
  /** How many steps are done. */
  done = 0;
  /** How often this step's move has been made. */
  #made = 0;

  /** @param {Position} position @param {Step[]} steps */
  constructor(position, steps) {
    this.position = position;
    this.steps = steps;
  }

  /** @returns {Step | undefined} Nothing once the lesson is over. */
  get step() {
    return this.steps[this.done];
  }

  /** The moves that would finish this step. @returns {string[]} */
  get movesLeft() {
    const { step } = this;
    return step?.move ? Array(step.times - this.#made).fill(step.move) : [];
  }

  /** Makes a legal move if it is the one asked for, or as good. @param {string} text @returns {boolean} */
  follow(text) {
    const [asked, ...later] = this.movesLeft;
    if (!asked) return false;
    if (text !== asked) {
      const [made, wanted] = [parseMove(text), parseMove(asked)];
      const alike = realChoices(this.position, [made, wanted]).length === 1;
      if (made.from !== wanted.from || made.count !== wanted.count || !alike) return false;
      this.#swapPiles(made.to, wanted.to);
    }
    this.position = play(this.position, text);
    this.log.push(text);
    this.#made += 1;
    if (!later.length) this.#finishStep();
    return true;
  }

  finishHolding() {
    this.log.push(HELD);
    this.#finishStep();
  }

  /** Goes as far as an earlier `log` fits, since the lesson may have changed. @param {string[]} log */
  resume(log) {
    for (const entry of log) {
      if (entry === HELD && this.step?.hold) this.finishHolding();
      else if (entry === HELD || !this.follow(entry)) return;
    }
  }

  #finishStep() {
    this.done += 1;
    this.#made = 0;
  }

  /** One empty foundation is as good as the next, so later steps follow the player's choice. @param {string} a @param {string} b */
  #swapPiles(a, b) {
    /** @param {string} name */
    const swap = (name) => ({ [a]: b, [b]: a })[name] ?? name;
    this.steps = this.steps.map((step) => {
      if (!step.move) return { ...step, hold: step.hold && swap(step.hold) };
      const { from, to, count } = parseMove(step.move);
      return { ...step, move: formatMove({ from: swap(from), to: swap(to), count }) };
    });
  }
}
