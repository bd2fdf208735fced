/** The cards that the player holds. Mouse, finger and keyboard all make their moves through it. */

/** @import { Move } from "../rules/moves.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Board } from "./board.js" */

import { WAITING } from "../rules/cards.js";
import { banks, parks, realChoices } from "../rules/choices.js";
import { gesturesOf, reach } from "../rules/gestures.js";
import { longestRun, movesFrom, objection } from "../rules/legal.js";
import { STOCK, WASTE } from "../rules/moves.js";
import { bankedIn } from "../rules/position.js";
import { COMMA } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { pileName, refusal, runName } from "./words.js";

/**
 * @typedef {{from: string, count: number}} Run The top cards of a pile.
 *
 * @typedef {object} Listener
 * @property {(gesture: Move, position: Position) => void} onGesture The player made this legal gesture in this position. Answer with `show`.
 * @property {() => void} [takeBack] Undoes the last gesture unseen, as another follows at once. Absent where there is no undo.
 * @property {boolean} [bothTaps] No card is played by one tap, whatever the player prefers.
 * @property {(reason: string) => void} onRefusal The player tried something that cannot be done.
 * @property {(text: string) => void} announce For screen readers.
 */

export class Hand {
  /** @type {Run | null} */
  held = null;
  /** The lit gestures of the held cards. @type {Move[]} */
  moves = [];
  active = false;
  /**
   * What one tap has just played, until the player does something else. Its pile may yet be tapped.
   * @type {{to: string, before: Position, gestures: Move[]} | null}
   */
  #sent = null;
  #board;
  #listener;

  /** @param {Board} board @param {Position} position @param {Listener} listener */
  constructor(board, position, listener) {
    this.#board = board;
    this.#listener = listener;
    this.position = position;
  }

  /** Keeps hold while the cards are still there, as when an ack turns another. @param {Position} position @param {boolean} active */
  follow(position, active) {
    const { held } = this;
    const intact =
      held && active && `${position.piles[held.from]}` === `${this.position.piles[held.from]}`;
    const changed = held && JSON.stringify(position.piles) !== JSON.stringify(this.position.piles);
    if (!active || position.undoStack.length !== this.position.undoStack.length) this.forgetSent();
    this.position = position;
    this.active = active;
    if (!intact) this.letGo();
    else if (changed) this.#hold(held, gesturesOf(position, held));
  }

  /** As many cards as can be lifted, up to `wanted`. @param {string} from @param {number} wanted @returns {Run | null} */
  runAt(from, wanted) {
    const count = this.active ? reach(this.position, from, wanted) : 0;
    return count ? { from, count } : null;
  }

  /** @param {Run} run @param {Move[]} [moves] Those to light up, if not all. */
  pickUp(run, moves = gesturesOf(this.position, run)) {
    this.forgetSent();
    this.#hold(run, moves);
    const cards = runName(this.position, run);
    const piles = moves.map(({ to }) => pileName(this.position.rules, to)).join(COMMA);
    this.#listener.announce(
      piles
        ? // Translators: Read out when cards are picked up. The names have no article.
          gettext("Holding: %(cards)s. Possible piles: %(piles)s.", { cards, piles })
        : gettext("Holding: %(cards)s. There is no move.", { cards }),
    );
  }

  letGo() {
    if (this.held) this.#hold(null, []);
  }

  /** Plays the held cards onto a pile, or shakes them and says why not. @param {string} to */
  putOn(to) {
    const { held, position } = this;
    if (!held) return;
    const gesture = gesturesOf(position, held).find((each) => each.to === to);
    if (gesture) return this.#play(gesture);
    // Of cards that go singly, it is the first that the pile refuses.
    const move = { ...held, to, count: position.rules.piles[held.from].runs ? held.count : 1 };
    this.#refuse(held, refusal(position, move, objection(position, move) ?? "misfit"));
  }

  /**
   * Picks up a pile's cards, lets them go, or puts the held cards on it.
   * @param {string} name @param {number} wanted How many cards were pointed at.
   */
  press(name, wanted) {
    const { held, position } = this;
    if (!this.active) return;
    if (name === STOCK) return this.draw();
    const run = this.runAt(name, wanted);
    if (held && held.from !== name) {
      this.held = this.meantFor(name);
      this.putOn(name);
    } else if (!run) {
      if (position.piles[name].at(-1) === WAITING)
        this.#listener.onRefusal(refusal(position, { from: name, to: name, count: 1 }, "waiting"));
    } else if (held?.count === run.count) {
      this.letGo();
    } else {
      this.pickUp(run);
    }
  }

  /**
   * The move of the held cards to a pile, legal or not. Of a run, only one length fits a pile that
   * has cards, so the player need not pick it exactly.
   * @param {string} to @returns {Move}
   */
  meantFor(to) {
    const { position } = this;
    const held = { .../** @type {Run} */ (this.held), to };
    if (gesturesOf(position, held).some((gesture) => gesture.to === to)) return held;
    const runs = Array.from({ length: longestRun(position, held.from) }, (_, n) => ({
      ...held,
      count: n + 1,
    }));
    const fitting = runs.filter((run) => [null, "no-room"].includes(objection(position, run)));
    return fitting.length === 1 ? fitting[0] : held;
  }

  /** One-tap play: makes the move of cards that have only one. @param {Run} run @returns {boolean} Whether they had. */
  send(run) {
    if (this.#listener.bothTaps) return false;
    const { position: before } = this;
    const gestures = gesturesOf(before, run).filter(({ to }) => to !== STOCK);
    const choices = realChoices(before, gestures);
    // A card leaves a foundation only when the player says where to.
    if (choices.length !== 1 || before.rules.piles[run.from].role === "foundation") return false;
    // Choosing among piles that are alike needs an undo, in case the player then taps another.
    if (gestures.length > 1 && !this.#listener.takeBack) return false;
    const [gesture] = choices;
    // Almost any card fits a cell, so a tap that only tries a card would fill one.
    if (parks(before, gesture)) return false;
    // After the last card, the result's buttons would come up under the second tap.
    if (banks(before, gesture) && bankedIn(before) + gesture.count === before.rules.cards)
      return false;
    this.#play(gesture);
    this.#sent = { to: gesture.to, before, gestures };
    this.#board.light("sent", [this.#board.pile(gesture.to)]);
    return true;
  }

  /**
   * After `send`, a tap on any pile that could have taken the cards is the second half of that same
   * move. The cards end up on the pile tapped.
   * @param {string} name @returns {boolean} Whether this is such a pile.
   */
  finishSending(name) {
    const sent = this.#sent;
    const gesture = sent?.gestures.find(({ to }) => to === name);
    this.forgetSent();
    if (!sent || !gesture) return false;
    if (name !== sent.to) {
      this.#listener.takeBack?.();
      this.#play(gesture, sent.before);
    }
    return true;
  }

  forgetSent() {
    if (this.#sent) this.#board.light("sent", []);
    this.#sent = null;
  }

  /** Banks the card, or else makes its only move. Where there is a choice, lights it up. @param {string} from @param {number} wanted */
  playQuickly(from, wanted) {
    const { position } = this;
    const run = this.runAt(from, wanted);
    if (!run) return;
    const own = gesturesOf(position, run);
    const legal = own.length ? own : movesFrom(position, from);
    const banking = legal.filter((move) => banks(position, move));
    const building = realChoices(position, legal).some((move) => !parks(position, move));
    // A cell is the last resort.
    const moves = banking.length
      ? banking
      : legal.filter((move) => !(building && parks(position, move)));
    const choices = realChoices(position, moves);
    if (choices.length === 1) this.#play(choices[0]);
    else if (choices.length) this.pickUp(own.length ? run : { from, count: moves[0].count }, moves);
    else this.#refuse(run, gettext("That card has no move."));
  }

  /** Turns the stock, or turns the waste over once the stock is empty. */
  draw() {
    const { piles } = this.position;
    if (!this.active || !piles[STOCK]) return;
    const [from, to] = piles[STOCK].length ? [STOCK, WASTE] : [WASTE, STOCK];
    this.held = { from, count: 1 };
    this.putOn(to);
  }

  /** @param {Move} gesture @param {Position} [position] */
  #play(gesture, position = this.position) {
    this.letGo();
    this.#listener.onGesture(gesture, position);
  }

  /** @param {Run} run @param {string} reason */
  #refuse({ from, count }, reason) {
    this.letGo();
    this.#board.settle(from, count);
    for (const sprite of this.#board.pile(from).sprites.slice(-count)) sprite.shake();
    this.#listener.onRefusal(reason);
  }

  /** @param {Run | null} run @param {Move[]} moves */
  #hold(run, moves) {
    const board = this.#board;
    this.held = run;
    this.moves = moves;
    board.mark("held", run ? board.pile(run.from).sprites.slice(-run.count) : []);
    board.light(
      "target",
      moves.map(({ to }) => board.pile(to)),
    );
  }
}
