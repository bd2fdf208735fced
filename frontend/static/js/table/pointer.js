/** Mouse, finger and pen, by one path: taps, drags, and holding a pile to spread it. */

/** @import { Board, PileView } from "./board.js" */
/** @import { Hand } from "./hand.js" */

import { STOCK } from "../rules/moves.js";
import { Drag } from "./drag.js";
import { preferences } from "./preferences.js";
import { DOUBLE_TAP_MS, Taps } from "./taps.js";
import { learned } from "./tips.js";

/** How far a tap may slip, in pixels. */
const SLIP = { mouse: 4, finger: 9 };
/** How far apart the two halves of a double tap may land. */
const DOUBLE_TAP_PIXELS = 30;
const LONG_PRESS_MS = 420;
const HOVER_MS = 450;
const SAME_PRESS_MS = 100;

/**
 * @typedef {object} Press
 * @property {PointerEvent} event
 * @property {PileView} pile
 * @property {number} wanted
 * @property {{x: number, y: number}} grabbed Where the pressed card lay.
 * @property {boolean} reading Whether the pile had been left open by holding it.
 * @property {Drag} [drag]
 */

/** The last click on anything but the cards, such as a dialog that lay over them. @type {MouseEvent | undefined} */
let clickedElsewhere;
document.addEventListener("click", (event) => {
  if (event.target instanceof Element && !event.target.closest(".board")) clickedElsewhere = event;
});

/** Whether a press is the second half of a double tap on something that has since gone. @param {PointerEvent} event */
function fellThrough({ timeStamp, clientX, clientY }) {
  const first = clickedElsewhere;
  if (!first || timeStamp - first.timeStamp >= DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PIXELS;
}

/** @param {Board} board @param {Hand} hand */
export function attachPointer(board, hand) {
  /** @type {Press | null} */
  let press = null;
  const taps = new Taps(hand);
  let spreadTimer = 0;
  /** @type {PileView | undefined} */
  let leftOpen;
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

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0 || press?.drag || fellThrough(event)) return;
    const pile = board.pileAt(event);
    const reading = pile === leftOpen && pile === board.spreadPile;
    clearTimeout(spreadTimer);
    press = null;
    leftOpen = undefined;
    if (pile !== board.spreadPile) board.spread(null);
    if (!pile) return hand.letGo();
    // Acted out again as a mouse, a press would focus its pile, which restyles the page twice.
    event.preventDefault();
    if (pile.name === STOCK) {
      taps.forget();
      return hand.draw();
    }
    const wanted = depthAt(pile, event);
    press = { event, pile, wanted, reading, grabbed: pile.sprites.at(-wanted)?.at ?? pile.place };
    spreadTimer = setTimeout(() => board.spread(pile.name), LONG_PRESS_MS);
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
      // Left open, the pile would cover those that its cards can go to.
      if (run) board.spread(null);
      if (run) press.drag = new Drag(board, hand, run, press.grabbed);
    }
    press.drag?.moveTo(x, y);
  }

  /** @param {PointerEvent} event */
  function up(event) {
    liftedAt = event.timeStamp;
    if (!press || event.pointerId !== press.event.pointerId) return;
    const { pile, drag, wanted, reading } = press;
    const finished = event.type === "pointerup";
    // By the events' own times, so that a slow frame makes no tap long.
    const long = event.timeStamp - press.event.timeStamp >= LONG_PRESS_MS;
    const takesHeld = hand.moves.some(({ to }) => to === pile.name);
    press = null;
    hovered = undefined;
    clearTimeout(spreadTimer);
    if (drag || long) taps.forget();
    if (drag) drag.end(finished);
    else if (long && pile.tight && !reading && !takesHeld) return leaveOpen(pile);
    else if (finished) {
      // Any other long press is a slow tap, which plays nothing by itself.
      const plays = event.pointerType === "mouse" ? preferences.clickPlays : preferences.tapPlays;
      taps.tap(pile.name, wanted, event.timeStamp, plays && !reading && !long);
    }
    board.spread(null);
  }

  /** Until the next press, since a finger hides what it holds. @param {PileView} pile */
  function leaveOpen(pile) {
    board.spread(pile.name);
    leftOpen = pile;
    hovered = pile;
    hand.forgetSent();
    learned("hold");
  }

  /** Resting on a pile's covered cards opens it. The top card never moves from under the mouse. @param {PointerEvent} event */
  function hover(event) {
    if (event.pointerType === "touch") return;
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
      hand.press(pile.name, 1);
  });
}
