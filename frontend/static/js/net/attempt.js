/** One attempt as this tab knows it: the stored moves, and after them those not yet acknowledged. */

/** @import { Rules } from "../rules/load.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { AckFrame, BoardFrame, ClientFrame, EndedFrame, RejectFrame } from "./frames.js" */
/** @import { Loss } from "./unsaved.js" */

import { moveNumbers } from "../rules/move-numbers.js";
import { learn, play } from "../rules/position.js";
import { Memory } from "./memory.js";
import { keepLine, missingFrom, newKey, takeLines } from "./unsaved.js";

const CONFIRM_MS = 5000;

/** @param {string[]} start @param {string[]} moves */
const leadsTo = (start, moves) => start.every((move, index) => move === moves[index]);

export class Attempt {
  /** Set while the time limit has passed and the server cannot say so itself. */
  outOfTime = false;
  /** Every move, stored or not. @type {string[]} */
  #history = [];
  #stored = 0;
  #sent = 0;
  /** The position after the stored moves. @type {Position} */
  #confirmed;
  #rejected = 0;
  #resigning = false;
  /** Whether the socket has sent its `board`, without which a move could land on another history. */
  #inStep = false;
  /** Waiting for the next board. @type {(() => void)[]} */
  #confirming = [];
  #send;
  #key;

  /** Call `receiveBoard` next. @param {Rules} rules @param {BoardFrame} board @param {(frame: ClientFrame) => void} send */
  constructor(rules, board, send) {
    this.id = board.attempt;
    this.memory = new Memory(this.id);
    this.board = board;
    this.state = board.state;
    /** What the player sees: the stored position with the unsaved moves made on it. @type {Position} */
    this.position = { rules, piles: board.piles, undoStack: board.standing };
    this.#confirmed = this.position;
    this.#send = send;
    this.#key = newKey(this.id);
  }

  get moves() {
    return this.#history.length;
  }

  get unsaved() {
    return this.#history.length - this.#stored;
  }

  get open() {
    return this.state === "playing" || this.state === "paused";
  }

  get playing() {
    return this.state === "playing" && !this.#resigning && !this.outOfTime;
  }

  get resigning() {
    return this.#resigning && this.open;
  }

  get inStep() {
    return this.#inStep;
  }

  /** How many kept moves are the player's to take back: a lead-in is not, or what a rescue left of it. */
  get undoable() {
    return moveNumbers(this.#history.slice(this.board.lead_in)).at(-1) ?? 0;
  }

  /** @param {string[]} moves Legal moves, made at once. `send` passes them on. */
  play(moves) {
    this.position = moves.reduce(play, this.position);
    this.#history.push(...moves);
    this.#save();
  }

  /** Sends what the server has not been told, if the link allows. If not, its next board does. */
  send() {
    if (!this.#inStep) return;
    const { id: attempt, board } = this;
    while (this.#sent < this.#history.length) {
      const move = this.#history[this.#sent++];
      this.#send({ type: "move", attempt, n: this.#sent, move, epoch: board.epoch });
    }
    if (this.resigning) this.#send({ type: "resign", attempt });
  }

  /** Asks for the board as stored. */
  sync() {
    this.send();
    this.#send({ type: "sync" });
  }

  /** @returns {Promise<boolean>} Whether the server answers now, having every move made so far. */
  confirm() {
    return new Promise((resolve) => {
      if (!this.#inStep) return resolve(false);
      this.#confirming.push(() => resolve(true));
      setTimeout(resolve, CONFIRM_MS, false);
      this.sync();
    });
  }

  resign() {
    this.#resigning = true;
    this.#save();
    this.send();
  }

  /** @param {BoardFrame} board @returns {Loss} What had to be given up, of any tab's play. */
  receiveBoard(board) {
    const { moves, piles, standing, state } = board;
    const agrees = leadsTo(moves, this.#history);
    // Keeping the position keeps the memory of face-down cards that were seen before.
    const kept = agrees && moves.length === this.#stored && learn(this.#confirmed, piles);
    const loss = this.#takeUpUnsaved(board);
    const shown = { rules: this.position.rules, piles, undoStack: standing };
    this.#confirmed = kept || (state === "playing" ? this.memory.addSeen(shown) : shown);
    this.board = board;
    this.state = state;
    this.#stored = moves.length;
    this.#rejected = 0;
    this.#inStep = true;
    this.#replay();
    this.#sent = this.#stored;
    this.send();
    this.#save();
    for (const confirm of this.#confirming.splice(0)) confirm();
    return loss;
  }

  /** @param {AckFrame} ack */
  receiveAck({ n, piles }) {
    if (n <= this.#stored || !this.#inStep) return;
    const next = n === this.#stored + 1 && this.#history[n - 1];
    const learned = next && learn(play(this.#confirmed, next), piles);
    if (!learned) {
      // Another tab made the same move and then went on.
      this.#inStep = false;
      this.sync();
      return;
    }
    this.#confirmed = learned;
    this.#stored = n;
    this.#replay();
  }

  /** @param {RejectFrame} reject */
  receiveReject({ n }) {
    this.#rejected = n;
    this.#inStep = false;
  }

  /**
   * @param {EndedFrame["state"]} state @param {string[]} [moves] As stored, if acks may have been missed.
   * @returns {Loss}
   */
  receiveEnd(state, moves = this.#history.slice(0, this.#stored)) {
    const lost = missingFrom(moves, this.#history);
    this.state = state;
    this.#history.length = this.#stored;
    this.#replay();
    return { moves: lost, resigns: false };
  }

  loseLink() {
    this.#inStep = false;
  }

  /** Goes on from the board with whatever unsaved play fits it. @param {BoardFrame} board @returns {Loss} */
  #takeUpUnsaved({ moves, state }) {
    const ours = { moves: this.#history, resigns: this.#resigning };
    const lines = [...(this.unsaved || this.#resigning ? [ours] : []), ...takeLines(this.id)];
    const takesMoves = state === "playing" && this.#rejected !== moves.length + 1;
    const open = state === "playing" || state === "paused";
    this.#history = [...moves];
    for (const line of takesMoves ? lines : []) {
      if (leadsTo(this.#history, line.moves)) this.#history = [...line.moves];
    }
    const resignations = lines.filter((line) => open && line.resigns);
    this.#resigning = resignations.some((line) => leadsTo(this.#history, line.moves));
    return {
      moves: Math.max(0, ...lines.map((line) => missingFrom(this.#history, line.moves))),
      resigns: resignations.length > 0 && !this.#resigning,
    };
  }

  #replay() {
    this.position = this.#history.slice(this.#stored).reduce(play, this.#confirmed);
    if (!this.unsaved) this.#save();
  }

  #save() {
    const { unsaved, resigning: resigns } = this;
    keepLine(this.#key, unsaved || resigns ? { moves: this.#history, resigns } : null);
  }
}
