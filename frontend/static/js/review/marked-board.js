/** A board to look at, with moves drawn on it as arrows. */

/** @import { Rules } from "../rules/load.js" */
/** @import { Piles } from "../rules/position.js" */
/** @import { Point, Span } from "./arrows.js" */
/** @import { Step } from "./verdict.js" */

import { parseMove } from "../rules/moves.js";
import { Board } from "../table/board.js";
import { CARD_HEIGHT } from "../table/fan.js";
import { find, slot } from "../ui/dom.js";
import { arrowsApart } from "./arrows.js";

/** @typedef {{played?: string | null, winning?: string, target?: Step["target"]}} Marks Moves are as written. */

const KINDS = /** @type {const} */ (["winning", "played"]);

export class MarkedBoard {
  /** @type {Marks} */
  #marks = {};
  #board;
  #frame;

  /** @param {HTMLElement} frame The review's felt. @param {Rules} rules */
  constructor(frame, rules) {
    this.#frame = frame;
    this.#board = new Board(slot(frame, "cards"), rules);
    // Made after the board's own observer, so that it runs once the piles are in place.
    new ResizeObserver(() => this.#draw()).observe(this.#board.element);
  }

  /** @param {Piles} view @param {Marks} marks */
  show(view, marks) {
    this.#marks = marks;
    this.#board.show(view);
    this.#draw();
  }

  #draw() {
    const { target } = this.#marks;
    const wanted = target && this.#board.pile(target.pile).sprites[target.index];
    this.#board.mark("review-target", wanted ? [wanted] : []);
    const [first, second] = KINDS.map((kind) => this.#markMove(kind));
    for (const [index, d] of arrowsApart(first, second).entries())
      for (const path of find(`g.${KINDS[index]}`, SVGGElement, this.#frame).children)
        path.setAttribute("d", d);
  }

  /** Rings the cards that it lifts. @param {(typeof KINDS)[number]} kind @returns {Span | null} */
  #markMove(kind) {
    const written = this.#marks[kind];
    const move = written ? parseMove(written) : null;
    const lifted = move ? this.#board.pile(move.from).sprites.slice(-move.count) : [];
    this.#board.mark(`review-${kind}`, lifted);
    return move && [this.#top(move.from), this.#top(move.to)];
  }

  /** A point on a pile's top card, below its rank. @param {string} name @returns {Point} */
  #top(name) {
    const { box, place } = this.#board.pile(name);
    return [
      box.x + box.width - place.width / 2,
      box.y + box.height - place.width * CARD_HEIGHT * 0.3,
    ];
  }
}
