/** Mouse, finger and pen, by one path: taps, drags, and opening out a tight pile. */

/** @import { Board, PileView } from "./board.js" */
/** @import { Hand } from "./hand.js" */

import { STOCK } from "../rules/moves.js";
import { Drag } from "./drag.js";
import { preferences } from "./preferences.js";

/** How far a tap may slip, in pixels. */
const SLIP = { mouse: 4, finger: 9 };
const DOUBLE_TAP_MS = 450;
/** After one tap has played a card, a habitual second tap must not play the next. */
const AFTER_TAP = { sourceMs: 280, targetMs: 600 };
const LONG_PRESS_MS = 380;
const HOVER_MS = 450;
const SAME_PRESS_MS = 100;

/** @param {Board} board @param {Hand} hand */
export function attachPointer(board, hand) {
  /** @type {{event: PointerEvent, pile: PileView, wanted: number, long: boolean, drag?: Drag} | null} */
  let press = null;
  let lastTap = { name: "", at: 0 };
  let lastEager = { from: "", to: "", at: 0 };
  let spreadTimer = 0;
  let liftedAt = -Infinity;
  /** @type {PileView | undefined} */
  let hovered;

  /** How many cards lie from the one under the pointer to the top. @param {PileView} pile @param {Event} event */
  function depthAt({ sprites }, { target }) {
    const index = sprites.findIndex(({ element }) =>
      element.contains(/** @type {Node} */ (target)),
    );
    return index < 0 ? 1 : sprites.length - index;
  }

  /** @param {string} name @param {number} wanted @param {PointerEvent} event */
  function tap(name, wanted, { timeStamp: at, pointerType }) {
    const sinceEager = at - lastEager.at;
    if (name === lastEager.from && sinceEager < AFTER_TAP.sourceMs) return;
    if (name === lastEager.to && sinceEager < AFTER_TAP.targetMs) {
      lastEager.to = "";
      return;
    }
    const double = name === lastTap.name && at - lastTap.at < DOUBLE_TAP_MS;
    const { position } = hand;
    if (double) {
      hand.playQuickly(name, wanted);
    } else {
      const eager = pointerType === "mouse" ? preferences.clickPlays : preferences.tapPlays;
      lastEager = { from: "", to: "", ...hand.press(name, wanted, eager), at };
    }
    // A tap that moved a card is no first half of a double tap.
    lastTap = { name: double || hand.position !== position ? "" : name, at };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0 || press?.drag) return;
    const pile = board.pileAt(event);
    clearTimeout(spreadTimer);
    press = null;
    if (!pile) return hand.letGo();
    // Acted out again as a mouse, a press would focus its pile, which restyles the page twice.
    event.preventDefault();
    if (pile.name === STOCK) return hand.draw();
    const current = { event, pile, wanted: depthAt(pile, event), long: false };
    press = current;
    if (event.pointerType !== "mouse") {
      spreadTimer = setTimeout(() => {
        current.long = pile.tight;
        board.spread(pile.name);
      }, LONG_PRESS_MS);
    }
    board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (!press) return hover(event);
    if (event.pointerId !== press.event.pointerId) return;
    const [x, y] = [event.clientX - press.event.clientX, event.clientY - press.event.clientY];
    if (
      !press.drag &&
      Math.hypot(x, y) > (event.pointerType === "mouse" ? SLIP.mouse : SLIP.finger)
    ) {
      clearTimeout(spreadTimer);
      const run = hand.runAt(press.pile.name, press.wanted);
      // Closing the pile brings its cards back under the finger.
      if (run && press.long) board.spread(null);
      if (run) press.drag = new Drag(board, hand, run);
    }
    press.drag?.moveTo(x, y);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    liftedAt = event.timeStamp;
    if (!press || event.pointerId !== press.event.pointerId) return;
    const { pile, wanted, long, drag } = press;
    const finished = event.type === "pointerup";
    press = null;
    hovered = undefined;
    clearTimeout(spreadTimer);
    if (drag) {
      lastTap.name = "";
      drag.end(finished);
    } else if (finished && !long) {
      tap(pile.name, wanted, event);
    }
    board.spread(null);
  }

  /** Resting on a pile's covered cards opens it. The top card never moves from under the mouse. @param {PointerEvent} event */
  function hover(event) {
    const pile = event.type === "pointermove" ? board.pileAt(event) : undefined;
    if (pile !== hovered) board.spread(null);
    hovered = pile;
    clearTimeout(spreadTimer);
    if (pile?.tight && depthAt(pile, event) > 1)
      spreadTimer = setTimeout(() => board.spread(pile.name), HOVER_MS);
  }

  const { element } = board;
  element.addEventListener("pointerdown", down);
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", up);
  element.addEventListener("pointercancel", up);
  element.addEventListener("pointerleave", (event) => press || hover(event));
  element.addEventListener("contextmenu", (event) => board.pileAt(event) && event.preventDefault());
  // Left to itself, the browser would act a tap out again as a mouse, and take a flicked card for
  // a fling, which swallows the next tap on a button.
  for (const type of ["touchmove", "touchend"])
    element.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  // Screen readers and voice control press a pile by a click, which some send without a pointer.
  element.addEventListener("click", (event) => {
    const pile = board.pileAt(event);
    if (pile && event.detail === 0 && event.timeStamp - liftedAt > SAME_PRESS_MS)
      hand.press(pile.name, 1, false);
  });
}
