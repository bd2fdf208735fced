/** The guided practice, on the real table but with no server. CSS shows it while the address ends in its id. */

/** @import { Position } from "../rules/position.js" */
/** @import { Step } from "./lesson.js" */

import { recall, remember } from "../net/storage.js";
import { returnToRoom, roomLeft } from "../room/side-tab.js";
import { banks } from "../rules/choices.js";
import { formatMove, parseMove } from "../rules/moves.js";
import { sound } from "../table/sounds.js";
import { Table } from "../table/table.js";
import { moveName, pileName } from "../table/words.js";
import { fill, find, reveal, slot } from "../ui/dom.js";
import { Lesson } from "./lesson.js";

/** @param {HTMLElement} root @param {Position} dealt @param {Step[]} steps */
export function mountPractice(root, dealt, steps) {
  let lesson = new Lesson(dealt, steps);
  let heldOpen = false;
  // Played by one tap, the last card would bring the closing buttons under the second.
  const listener = { onMoves, onRefusal, announce, bothTaps: true };
  const table = new Table(slot(root, "board"), dealt, listener);

  /** @param {string} text */
  function announce(text) {
    slot(root, "speech").appendChild(document.createElement("p")).textContent = text;
  }

  /** @param {string} reason */
  function onRefusal(reason) {
    fill(root, { refusal: reason });
    sound("refusal");
  }

  /** Of a gesture, only as much is played as the lesson asks for. @param {string[]} moves */
  function onMoves(moves) {
    const move = parseMove(moves[0]);
    const before = lesson.position;
    moves.every((text) => lesson.follow(text));
    if (lesson.position !== before) {
      sound(banks(lesson.position, move) ? "bank" : "move");
      show();
    } else {
      table.board.settle(move.from, move.count * moves.length);
      const asked = lesson.step?.hold ? "press and hold the lit pile" : "make the lit move";
      fill(root, { refusal: `That is allowed, but for now ${asked}.` });
    }
  }

  /** The step ends when the pile closes again, since open it may cover the next step's cards. */
  function onSpread() {
    if (table.board.spreadPile && table.board.spreadPile.name === lesson.step?.hold) {
      heldOpen = true;
      const say = "That works on any pile whose cards are hard to see. Tap the table to close it.";
      fill(root, { say, refusal: "" });
      announce(say);
    } else if (heldOpen) {
      lesson.finishStep();
      show();
    }
  }

  function show() {
    const { step, position, done } = lesson;
    heldOpen = false;
    table.show(position, Boolean(step));
    const count = step ? `${done + 1} of ${steps.length}` : "done";
    fill(root, { count, say: step?.say ?? "Well played.", refusal: "" });
    reveal(root, { end: !step, "how-to-hold": Boolean(step?.hold), "how-to-move": !step?.hold });
    if (step) announce(`${step.say} ${pointOut(step)}.`);
    else find("h2", HTMLElement, root).focus();
  }

  /** Lights what the step is about. @param {Step} step @returns {string} The same in words. */
  function pointOut({ hold }) {
    const { position, movesLeft } = lesson;
    if (hold) {
      table.suggest(null);
      table.board.light("suggested-target", [table.board.pile(hold)]);
      return `Go to ${pileName(position.rules, hold)}, and press V to open and close it`;
    }
    const move = parseMove(movesLeft[0]);
    const gesture = { ...move, count: move.count * movesLeft.length };
    table.suggest(formatMove(gesture));
    return moveName(position, gesture);
  }

  function showMe() {
    const hold = lesson.step?.hold;
    if (hold) table.board.spread(heldOpen ? null : hold);
    else if (lesson.step) onMoves(lesson.movesLeft);
  }

  function begin() {
    table.board.spread(null);
    lesson = new Lesson(dealt, steps);
    slot(root, "speech").replaceChildren();
    show();
    find("h1", HTMLElement, root).focus();
  }

  function followAddress() {
    if (document.body.classList.toggle("practising", location.hash === `#${root.id}`)) begin();
  }

  window.addEventListener("hashchange", followAddress);
  slot(root, "again").addEventListener("click", begin);
  slot(root, "show").addEventListener("click", showMe);
  // A newcomer's first real deal should be one that they can solve.
  slot(root, "solo").addEventListener("click", () =>
    remember("difficulty", recall("difficulty") ?? "easy"),
  );
  table.board.element.addEventListener("spread", onSpread);
  offerWayBackToRoom(root);
  followAddress();
}

/** @param {HTMLElement} root */
function offerWayBackToRoom(root) {
  if (!roomLeft) return;
  reveal(root, { room: true });
  slot(root, "room").addEventListener("click", returnToRoom);
  slot(root, "solo").classList.remove("primary", "large");
}
