/** A board that can be played on. It knows nothing of the network: it reports moves and is shown positions. */

/** @import { Position } from "../rules/position.js" */
/** @import { Listener as HandListener } from "./hand.js" */

import { isShown, WAITING } from "../rules/cards.js";
import { movesIn } from "../rules/gestures.js";
import { parseMove, STOCK } from "../rules/moves.js";
import { viewOf } from "../rules/position.js";
import { labelled, stopped } from "../ui/joining.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";
import { attachKeyboard } from "./keyboard.js";
import { showCompleted, showDealing } from "./moments.js";
import { attachPointer } from "./pointer.js";
import { cardName, moveName, pileName } from "./words.js";

/**
 * `onMoves` gets the legal moves of one gesture, as written. Answer it with `show`.
 * @typedef {Omit<HandListener, "onGesture"> & {onMoves: (moves: string[]) => void}} Listener
 */

export class Table {
  #hand;
  #listener;
  #listening = new AbortController();

  /** @param {HTMLElement} parent The table fills it. @param {Position} position @param {Listener} listener */
  constructor(parent, position, listener) {
    this.board = new Board(parent, position.rules);
    this.#listener = listener;
    this.#hand = new Hand(this.board, position, {
      ...listener,
      onGesture: (gesture, position) => {
        listener.announce(stopped(moveName(position, gesture)));
        listener.onMoves(movesIn(position, gesture));
      },
    });
    attachPointer(this.board, this.#hand);
    attachKeyboard(this.board, this.#hand, listener.announce, this.#listening.signal);
    this.show(position);
    if (!position.undoStack.length) showDealing(this.board);
  }

  /** @param {Position} position @param {boolean} [playable] */
  show(position, playable = true) {
    const before = this.#hand.position;
    this.#hand.follow(position, playable);
    this.board.element.classList.toggle("playable", playable);
    this.board.show(viewOf(position));
    if (position.undoStack.length !== before.undoStack.length || !playable) this.suggest(null);
    this.#markCompleted(before, position);
    if (playable) this.#announceUncovered(before, position);
  }

  /** Points out a move until the next is made. @param {string | null} text A move as written. */
  suggest(text) {
    const move = text && this.#hand.active ? parseMove(text) : null;
    const { board } = this;
    // An open pile could cover the move.
    if (move) board.spread(null);
    const draws = move && [move.from, move.to].includes(STOCK);
    board.mark("suggested", move && !draws ? board.pile(move.from).sprites.slice(-move.count) : []);
    board.light("suggested-target", move ? [board.pile(draws ? STOCK : move.to)] : []);
  }

  /** The next tap starts a new move. */
  letGo() {
    this.#hand.letGo();
    this.#hand.forgetSent();
  }

  destroy() {
    this.#listening.abort();
    this.board.destroy();
  }

  /** @param {Position} before @param {Position} after */
  #markCompleted(before, after) {
    for (const [name, { role, capacity }] of Object.entries(after.rules.piles)) {
      const filled = after.piles[name].length === capacity && before.piles[name].length < capacity;
      if (filled && role === "foundation") showCompleted(this.board.pile(name));
    }
  }

  /** Reads out each card that a move laid bare, or that the server has just named. @param {Position} before @param {Position} after */
  #announceUncovered(before, after) {
    const [from, to] =
      after.undoStack.length > before.undoStack.length ? (after.undoStack.at(-1) ?? []) : [];
    for (const [name, cards] of Object.entries(after.piles)) {
      const top = cards.at(-1);
      const bared = name === (from === STOCK ? to : from) || before.piles[name].at(-1) === WAITING;
      if (bared && top && isShown(top))
        this.#listener.announce(labelled(pileName(after.rules, name), stopped(cardName(top))));
    }
  }
}
