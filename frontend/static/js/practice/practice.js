/** The guided practice, on the real table but with no server. showing.js puts it on a page. */

/** @import { Position } from "../rules/position.js" */
/** @import { Step } from "./lesson.js" */

import { recall, remember } from "../net/storage.js";
import { banks } from "../rules/choices.js";
import { formatMove, parseMove, STOCK } from "../rules/moves.js";
import { layOut } from "../rules/position.js";
import { preferences } from "../table/preferences.js";
import { sound } from "../table/sounds.js";
import { Table } from "../table/table.js";
import { moveName, pileName } from "../table/words.js";
import { fill, find, reveal, slot } from "../ui/dom.js";
import { sentences, stopped } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { Lesson } from "./lesson.js";
import { Signs } from "./signs.js";

/** @param {HTMLElement} root @param {Position} dealt @param {Step[]} steps */
function mountPractice(root, dealt, steps) {
  let lesson = new Lesson(dealt, steps);
  lesson.resume(history.state?.lessonLog ?? []);
  let heldOpen = false;
  /** Whether the latest press began in a step that asks to hold a pile. */
  let pressedToHold = false;
  // Played by one tap, a card would leave its step's second tap to the next step.
  const listener = { onMoves, onRefusal, announce, bothTaps: true };
  const table = new Table(slot(root, "board"), lesson.position, listener);
  const signs = new Signs(table.board);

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
      keepAndShow();
    } else {
      table.board.settle(move.from, move.count * moves.length);
      fill(root, { refusal: gettext("That is allowed, but follow the step above first.") });
    }
  }

  /** The step ends when the pile closes again, since open it may cover the next step's cards. */
  function onSpread() {
    if (table.board.spreadPile && table.board.spreadPile.name === lesson.step?.hold) {
      heldOpen = true;
      const say = gettext(
        "This works when cards are hard to see. Tap the green table to close it.",
      );
      fill(root, { say, refusal: "" });
      reveal(root, { "how-to-hold": false });
      signs.tapTable();
      announce(say);
    } else if (heldOpen) {
      lesson.finishHolding();
      keepAndShow();
    } else if (lesson.step?.move?.startsWith(`${table.board.spreadPile?.name}>`)) {
      // A slow tap on the card opened its pile instead.
      fill(root, { refusal: gettext("The pile is open. Tap the marked card.") });
    }
  }

  function onRelease() {
    if (!pressedToHold || !lesson.step?.hold || heldOpen) return;
    table.letGo();
    fill(root, { refusal: gettext("Press the marked pile for longer, until it opens.") });
  }

  /** The history's entry outlasts a reload, and a practice that is opened anew gets a new one. */
  function keepAndShow() {
    history.replaceState({ ...history.state, lessonLog: lesson.log }, "");
    show();
  }

  function show() {
    const { step, position, done } = lesson;
    heldOpen = false;
    signs.clear();
    table.show(position, Boolean(step));
    const count = step
      ? gettext("Step %(step)s of %(steps)s", { step: done + 1, steps: steps.length })
      : "";
    fill(root, { count, say: step?.say ?? "", refusal: "" });
    const movesACard = Boolean(step?.move && parseMove(step.move).from !== STOCK);
    reveal(root, { say: Boolean(step), show: Boolean(step), end: !step, closing: !step });
    reveal(root, { "how-to-hold": Boolean(step?.hold), "how-to-move": movesACard });
    if (step) return announce(sentences([step.say, stopped(pointOut(step))]));
    find("h2", HTMLElement, root).focus();
    root.dispatchEvent(new Event("finished"));
  }

  /** Lights what the step is about. @param {Step} step @returns {string} The same in words. */
  function pointOut({ hold }) {
    const { position, movesLeft, done } = lesson;
    if (hold) {
      table.suggest(null);
      table.board.light("suggested-target", [table.board.pile(hold)]);
      signs.hold(hold);
      const pile = pileName(position.rules, hold);
      return gettext("Go to this pile and press V twice: %(pile)s", { pile });
    }
    const move = parseMove(movesLeft[0]);
    const gesture = { ...move, count: move.count * movesLeft.length };
    table.suggest(formatMove(gesture));
    if (!done) signs.home(position.rules);
    else if (gesture.count > 1) signs.tapBuried(gesture.from, gesture.count);
    return moveName(position, gesture);
  }

  function showMe() {
    const hold = lesson.step?.hold;
    if (hold) table.board.spread(heldOpen ? null : hold);
    else if (lesson.step) onMoves(lesson.movesLeft);
  }

  function beginAgain() {
    table.board.spread(null);
    lesson = new Lesson(dealt, steps);
    slot(root, "speech").replaceChildren();
    keepAndShow();
    find("h1", HTMLElement, root).focus();
  }

  reveal(root, { "one-tap": preferences.tapPlays && matchMedia("(pointer: coarse)").matches });
  slot(root, "again").addEventListener("click", beginAgain);
  slot(root, "show").addEventListener("click", showMe);
  table.board.element.addEventListener("spread", onSpread);
  table.board.element.addEventListener("pointerdown", () => {
    pressedToHold = Boolean(lesson.step?.hold);
  });
  table.board.element.addEventListener("pointerup", onRelease);
  find("h1", HTMLElement, root).focus();
  show();
  return table;
}

class GuidedPractice extends HTMLElement {
  /** @type {Table | undefined} */
  #table;

  connectedCallback() {
    const { opening, steps } = JSON.parse(this.dataset.sample ?? "");
    const rules = JSON.parse(this.dataset.variantRules ?? "");
    this.#table = mountPractice(this, layOut(rules, opening), steps);
    // A newcomer's first real deal should be one that they can solve.
    remember("difficulty", recall("difficulty") ?? "easy");
  }

  disconnectedCallback() {
    this.#table?.destroy();
  }
}

customElements.define("guided-practice", GuidedPractice);
