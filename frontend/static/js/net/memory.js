/** What the server's board leaves out, kept across a reload: face-down cards once seen, and which moves were one gesture. */

/** @import { Piles, Position } from "../rules/position.js" */

import { FACE_DOWN, isFaceDown } from "../rules/cards.js";
import { countUnseen, openingOf, withSeen } from "../rules/seen.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Notes
 * @property {number} attempt
 * @property {Piles} [seen]
 * @property {[end: number, moves: number][]} gestures Where each ends among the kept moves.
 */

const KEY = "table-memory";
const MAX_ATTEMPTS = 12;

export class Memory {
  /** For a browser that stores nothing. @type {Notes} */
  #own;
  #unseen = Infinity;

  /** @param {number} attempt */
  constructor(attempt) {
    this.#own = { attempt, gestures: [] };
  }

  /** Read afresh each time, since another tab may have played. */
  get #notes() {
    return recallAll().find(({ attempt }) => attempt === this.#own.attempt) ?? this.#own;
  }

  /** @param {Position} position */
  noteSeen(position) {
    const unseen = countUnseen(position);
    const turnedBack = Object.values(position.piles).some((cards) =>
      cards.some((card) => isFaceDown(card) && card !== FACE_DOWN),
    );
    if (!turnedBack || unseen >= this.#unseen) return;
    this.#unseen = unseen;
    this.#save({ seen: openingOf(position) });
  }

  /** @param {Position} position As the server shows it. */
  addSeen(position) {
    const { seen } = this.#notes;
    return seen ? withSeen(position, seen) : position;
  }

  /** @param {Position} before @param {number} moves How many the gesture makes. */
  noteGesture({ undoStack }, moves) {
    const noted = this.#notes.gestures;
    const gestures = noted.filter(([end]) => end <= undoStack.length);
    if (moves > 1) gestures.push([undoStack.length + moves, moves]);
    if (moves > 1 || gestures.length < noted.length) this.#save({ gestures });
  }

  /** How many moves the last gesture made. @param {Position} position */
  lastGesture({ undoStack }) {
    const [, moves = 1] = this.#notes.gestures.find(([end]) => end === undoStack.length) ?? [];
    // Another device may have played something else there since.
    const routes = new Set(undoStack.slice(-moves).map(([from, to]) => `${from}>${to}`));
    return routes.size === 1 ? moves : 1;
  }

  /** @param {Partial<Notes>} change */
  #save(change) {
    this.#own = { ...this.#notes, ...change };
    const others = recallAll().filter(({ attempt }) => attempt !== this.#own.attempt);
    remember(KEY, [this.#own, ...others].slice(0, MAX_ATTEMPTS));
  }
}

/** @returns {Notes[]} Latest first. */
const recallAll = () => recall(KEY) ?? [];
