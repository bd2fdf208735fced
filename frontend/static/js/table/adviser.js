/** Looks for a finish, and for a certain loss, in the time between moves. */

/** @import { Position } from "../rules/position.js" */

import { hasNoLastCard, lastRanks } from "../rules/dead-end.js";
import { searchForFinish } from "../rules/finish.js";
import { searchIfStuck } from "../rules/search.js";
import { gettext } from "../ui/language.js";
import { noLastCard } from "./words.js";

const FINISH_AFTER_MS = 60;
/** Someone who is moving quickly does not need telling. */
const STUCK_AFTER_MS = 700;
const SLICE_MS = 6;
// Translators: No move leads anywhere. Keep it short.
const STUCK = gettext("You are stuck.");

/** @param {Position} position */
const deadEndIn = (position) =>
  hasNoLastCard(position) ? noLastCard(lastRanks(position.rules)) : "";

export class Adviser {
  /** @type {string[] | null} */
  finish = null;
  /** Why the game cannot be won, if the cards seen make that certain. */
  warning = "";
  #timer = 0;
  #depth = 0;
  #onAdvice;

  /** @param {() => void} onAdvice */
  constructor(onAdvice) {
    this.#onAdvice = onAdvice;
  }

  /** Advice stands until it is replaced, so that it does not flicker. @param {Position | null} position */
  consider(position) {
    clearTimeout(this.#timer);
    if (!position) return this.#advise(null, "");
    // A lost game stays lost as it is played on, but not when a move is taken back.
    const tookBack = position.undoStack.length < this.#depth;
    this.#depth = position.undoStack.length;
    if (this.warning && tookBack) this.#advise(null, deadEndIn(position));
    this.#search(searchForFinish(position), FINISH_AFTER_MS, (finish) => {
      if (finish) return this.#advise(finish.length ? finish : null, "");
      const deadEnd = deadEndIn(position);
      this.#advise(null, deadEnd || (this.warning === STUCK ? STUCK : ""));
      if (deadEnd) return;
      this.#search(searchIfStuck(position), STUCK_AFTER_MS, (stuck) =>
        this.#advise(null, stuck ? STUCK : ""),
      );
    });
  }

  /**
   * @template T
   * @param {Generator<void, T>} search @param {number} afterMs @param {(result: T) => void} onResult
   */
  #search(search, afterMs, onResult) {
    this.#timer = setTimeout(() => {
      const until = performance.now() + SLICE_MS;
      while (performance.now() < until) {
        const step = search.next();
        if (step.done) return onResult(step.value);
      }
      this.#search(search, 0, onResult);
    }, afterMs);
  }

  /** @param {string[] | null} finish @param {string} warning */
  #advise(finish, warning) {
    this.finish = finish;
    this.warning = warning;
    this.#onAdvice();
  }
}
