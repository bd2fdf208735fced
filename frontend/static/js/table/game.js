/** One attempt on the playing surface: joins its table, clock and buttons to its queue of moves. */

/** @import { BoardFrame, ClientFrame, EndedFrame } from "../net/frames.js" */
/** @import { Rules } from "../rules/load.js" */
/** @import { Hint } from "./hint-bar.js" */
/** @import { Surface } from "./surface.js" */

import { Attempt } from "../net/attempt.js";
import { sleep } from "../net/sleep.js";
import { tellLoss } from "../net/unsaved.js";
import { finishingMoves } from "../rules/finish.js";
import { bankedIn, isCleared, play } from "../rules/position.js";
import { messageOf } from "../ui/forms.js";
import { gettext } from "../ui/language.js";
import { Adviser } from "./adviser.js";
import { hint, judge, rescue } from "./assists.js";
import { celebrate } from "./celebration.js";
import { Clock } from "./clock.js";
import { afterPaint } from "./dom.js";
import { HintBar } from "./hint-bar.js";
import { preferences } from "./preferences.js";
import { prepareSounds, sound } from "./sounds.js";
import { Table } from "./table.js";
import { tipAfter, tipOn } from "./tips.js";
import { cardsHome } from "./words.js";

const ASSISTS = { hint, judge, rescue };
const FINISH = { totalMs: 1100, longestStepMs: 70 };
/** A longer warning gets a line of its own on a phone. */
const FEW_LETTERS = 20;

export class Game {
  clock = new Clock();
  /** Settles when the last card of a finish has landed. */
  landed = Promise.resolve();
  #finishing = false;
  #celebrated = false;
  #dismissed = "";
  /** What the server said of the position after so many moves. */
  #told = { moves: 0, warning: "" };
  #adviser = new Adviser(() => this.#showAdvice());
  #surface;
  #table;
  #hintBar;
  #onShown;

  /**
   * @param {Surface} surface @param {Rules} rules @param {BoardFrame} board
   * @param {(frame: ClientFrame) => void} send @param {() => void} onShown Called once a change is painted.
   */
  constructor(surface, rules, board, send, onShown) {
    this.rules = rules;
    this.attempt = new Attempt(rules, board, send);
    this.banked = bankedIn(this.attempt.position);
    this.#celebrated = board.state === "cleared";
    this.#surface = surface;
    this.#onShown = onShown;
    this.#table = new Table(surface.part("board"), this.attempt.position, {
      onMoves: (moves) => this.#playGesture(moves),
      takeBack: board.undo ? () => this.attempt.play(this.#undoing()) : undefined,
      announce: (text) => surface.announce(text),
      onRefusal: (reason) => {
        surface.say(reason);
        sound("refusal");
      },
    });
    this.#hintBar = new HintBar(surface, this.#table.board);
    prepareSounds();
  }

  /** @param {string[]} moves The legal moves of one gesture, as written. */
  play(moves) {
    const { attempt, banked } = this;
    attempt.play(moves);
    // Sent first, eight frames and their acks held up a slow phone's paint by 4 ms.
    if (moves.length > 1) afterPaint(() => attempt.send());
    else attempt.send();
    this.#surface.say("");
    this.show();
    if (this.banked !== banked) this.#surface.announce(cardsHome(this.banked, this.rules.cards));
    sound(this.banked > banked ? "bank" : "move");
  }

  /** Takes back the last gesture. */
  undo() {
    this.play(this.#undoing());
  }

  /** @returns {string[]} */
  #undoing() {
    const { memory, position } = this.attempt;
    return Array(memory.lastGesture(position)).fill("undo");
  }

  /** @param {string[]} moves */
  #playGesture(moves) {
    const { memory, position, board, undoable } = this.attempt;
    memory.noteGesture(position, moves.length);
    this.play(moves);
    if (isCleared(this.attempt.position)) return;
    const tip = tipAfter(position, moves);
    if (tip) this.#surface.say(tip);
    if (board.mode === "practice" && !undoable) this.ask("judge");
  }

  /** A practice goes back only to where it began. */
  restart() {
    const { board, undoable } = this.attempt;
    this.play(board.lead_in ? Array(undoable).fill("undo") : ["restart"]);
  }

  /** Sends every move at once, since the clock is running, and then shows them one by one. */
  finish() {
    let { position } = this.attempt;
    const moves = finishingMoves(position);
    if (!moves) return;
    this.attempt.play(moves);
    this.attempt.send();
    this.#finishing = true;
    this.show();
    const pace = Math.min(FINISH.totalMs / moves.length, FINISH.longestStepMs);
    this.landed = (async () => {
      const began = performance.now();
      for (const [index, move] of preferences.reducedMotion ? [] : moves.entries()) {
        position = play(position, move);
        const early = began + index * pace - performance.now();
        if (early < 0) continue;
        await sleep(early);
        this.#table.show(position, false);
        sound("bank");
      }
      this.#finishing = false;
      this.show();
    })();
  }

  /** @param {keyof typeof ASSISTS} help */
  async ask(help) {
    const { attempt } = this;
    const surface = this.#surface;
    const { moves } = attempt;
    surface.say(gettext("Thinking…"));
    // A request sent into a dead link could arrive long afterwards, and cost a result unasked.
    if (!(await attempt.confirm())) return surface.say(gettext("You need a connection for that."));
    try {
      if (attempt.moves === moves) await ASSISTS[help](this, surface);
    } catch (error) {
      surface.say(messageOf(error));
    }
  }

  /** @param {Hint} hint */
  suggest(hint) {
    // Or the tap that should pick up the hint's card would end an earlier move.
    this.#table.letGo();
    this.#table.suggest(hint.move);
    this.#hintBar.show(hint, this.attempt.position);
  }

  /** Shown under the board until the next move. @param {string} warning */
  warn(warning) {
    this.#told = { moves: this.attempt.moves, warning };
    this.#dismissed = "";
    this.#surface.say("");
    this.#showAdvice();
  }

  dismissWarning() {
    this.#dismissed = this.warning;
    this.#showAdvice();
  }

  get warning() {
    const { moves, playing } = this.attempt;
    return (playing && this.#told.moves === moves && this.#told.warning) || this.#adviser.warning;
  }

  /** @param {BoardFrame} board */
  receiveBoard(board) {
    tellLoss(this.attempt.receiveBoard(board), board.state);
    this.clock.follow(board);
    this.show();
  }

  /** @param {EndedFrame} ended */
  receiveEnded(ended) {
    tellLoss(this.attempt.receiveEnd(ended.state), ended.state);
    this.clock.stopAt(ended.state === "cleared" ? ended.time_ms : this.clock.ms);
    this.show();
  }

  show() {
    const { attempt } = this;
    const { position, board, state } = attempt;
    const surface = this.#surface;
    const cleared = isCleared(position);
    const playing = attempt.playing && !cleared;
    const open = attempt.open && !attempt.resigning && !attempt.outOfTime;
    if (!this.#finishing) this.#table.show(position, playing);
    this.banked = bankedIn(position);
    if (state === "paused" && surface.element.dataset.state !== state) surface.say("");
    Object.assign(surface.element.dataset, {
      state,
      moves: attempt.moves,
      unsaved: attempt.unsaved,
    });
    for (const action of ["undo", "restart"])
      surface.offer(action, board.undo, playing && attempt.undoable > 0);
    surface.offer("resign", true, open && !cleared);
    surface.offer("hint", board.assists.includes("hint"), playing);
    surface.offer("rescue", board.assists.includes("rescue"), playing);
    surface.offer("pause", board.assists.includes("pause"), open && !cleared);
    this.#adviser.consider(playing ? position : null);
    this.#hintBar.follow(playing ? position : null);
    afterPaint(() => {
      this.#onShown();
      if (!playing) return;
      attempt.memory.noteSeen(position);
      const tip = !surface.part("message").textContent && tipOn(this.#table.board);
      if (tip) surface.say(tip);
    });
    if (cleared && !this.#finishing && !this.#celebrated) {
      this.#celebrated = true;
      surface.announce(gettext("Solved!"));
      celebrate(this.#table.board);
    }
  }

  destroy() {
    this.#adviser.consider(null);
    this.#hintBar.follow(null);
    this.#table.destroy();
  }

  #showAdvice() {
    const surface = this.#surface;
    const { finish } = this.#adviser;
    if (finish && !surface.offers("finish"))
      surface.announce(gettext("The rest can all go home. Press A to finish."));
    // It stays while the cards fly, or a second tap would land on the button that it hides.
    surface.offer("finish", Boolean(finish) || this.#finishing, Boolean(finish));
    if (this.#dismissed !== this.warning) this.#dismissed = "";
    const shown = this.#dismissed ? "" : this.warning;
    if (shown && shown !== surface.part("stuck b").textContent) surface.announce(shown);
    surface.write({ "stuck b": shown });
    surface.part("stuck").hidden = !shown;
    surface.part("stuck").classList.toggle("wordy", shown.length > FEW_LETTERS);
  }
}
