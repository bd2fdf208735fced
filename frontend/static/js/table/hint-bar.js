/** Says under the board what a hint's move is for, and marks the card that its plan is after. */

/** @import { Position } from "../rules/position.js" */
/** @import { Board } from "./board.js" */
/** @import { Surface } from "./surface.js" */

import { parseMove, STOCK } from "../rules/moves.js";
import { labelled, sentences } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { writeMarked } from "../ui/marked-card.js";
import { moveName } from "./words.js";

/**
 * @typedef {object} Hint
 * @property {string} move
 * @property {string} why
 * @property {string | null} goal
 * @property {number} step
 * @property {number} steps
 * @property {{pile: string, index: number} | null} target
 * @property {{name: string, url: string} | null} technique
 */

export class HintBar {
  /** The hint on show, and how many moves stood when it was given. @type {Hint & {depth: number} | null} */
  #shown = null;
  #surface;
  #board;

  /** @param {Surface} surface @param {Board} board */
  constructor(surface, board) {
    this.#surface = surface;
    this.#board = board;
  }

  /** @param {Hint} hint @param {Position} position */
  show(hint, position) {
    const { move, why, goal, step, steps, target, technique } = hint;
    const surface = this.#surface;
    this.#shown = { ...hint, depth: position.undoStack.length };
    const title =
      steps > 1 ? gettext("Step %(step)s of %(steps)s", { step, steps }) : gettext("Hint");
    const tip = technique ? gettext("Tip: %(technique)s", { technique: technique.name }) : "";
    surface.write({ "hint b": title, "hint a": tip });
    const { from, to } = parseMove(move);
    writeMarked(surface.part("hint span"), why, {
      moved: from !== STOCK && to !== STOCK,
      aim: !goal && Boolean(target),
    });
    writeMarked(surface.part("hint em"), goal ?? "", { aim: Boolean(target) });
    surface.part("hint a").setAttribute("href", technique?.url ?? "");
    surface.part("hint a").hidden = !technique;
    Object.assign(surface.part("hint"), { hidden: false, inert: false }).style.minHeight = "";
    this.#board.mark(
      "aimed-at",
      target ? [this.#board.pile(target.pile).sprites[target.index]] : [],
    );
    surface.say("");
    surface.announce(labelled(title, sentences([moveName(position, parseMove(move)), why, goal])));
  }

  /** The goal stays in view from one step to the next. @param {Position | null} position Null when play stops. */
  follow(position) {
    const shown = this.#shown;
    const bar = this.#surface.part("hint");
    if (!position) bar.hidden = true;
    if (!shown) return;
    const made = position ? position.undoStack.length - shown.depth : -1;
    if (made === 0) return;
    const [from, to] = position?.undoStack.at(-1) ?? [];
    const hinted = parseMove(shown.move);
    const goesOn =
      made === 1 && shown.step < shown.steps && from === hinted.from && to === hinted.to;
    if (!goesOn || !shown.goal) this.#board.mark("aimed-at", []);
    // The bar keeps its room, or the cards would shift between a move's two taps.
    if (goesOn) {
      bar.style.minHeight = `${bar.getBoundingClientRect().height}px`;
      const next = gettext("Press Hint for the next step.");
      return this.#surface.write({ "hint b": gettext("Hint"), "hint span": next });
    }
    this.#shown = null;
    bar.inert = true;
  }
}
