/** Mouse, finger and pen, by one path: taps, drags, and holding a pile to spread it. */

/** @import { Board, PileView } from "./board.js" */
/** @import { Hand } from "./hand.js" */

import { STOCK } from "../rules/moves.js";
import { Drag } from "./drag.js";
import { preferences } from "./preferences.js";
import { learned } from "./tips.js";

/** How far a tap may slip, in pixels. */
const SLIP = { mouse: 4, finger: 9 };
/** After one tap has played a card, a habitual second tap within this must not play the next. */
const DOUBLE_TAP_MS = 500;
/** Nor must a tap on the pile that it was going to anyway. */
const TARGET_TAP_MS = 650;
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

/** @param {Board} board @param {Hand} hand */
export function attachPointer(board, hand) {
  /** @type {Press | null} */
  let press = null;
  /** `played` names the pile that the tap's move went to. */
  let lastTap = { name: "", at: 0, played: "", eager: false };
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

  /** @param {Press} press @param {PointerEvent} event */
  function tap({ pile: { name }, wanted, reading }, { timeStamp: at, pointerType }) {
    const soon = at - lastTap.at < DOUBLE_TAP_MS;
    const echoes =
      name === lastTap.played
        ? at - lastTap.at < TARGET_TAP_MS
        : soon && lastTap.played && name === lastTap.name;
    if (echoes && lastTap.eager) {
      lastTap.played = "";
      lastTap.name = "";
      return;
    }
    const { position, held } = hand;
    const double = soon && name === lastTap.name && !lastTap.played;
    const plays = pointerType === "mouse" ? preferences.clickPlays : preferences.tapPlays;
    if (double) hand.playQuickly(name, wanted);
    else hand.press(name, wanted, plays && !echoes && !reading);
    const { undoStack } = hand.position;
    const played =
      undoStack.length > position.undoStack.length ? undoStack[undoStack.length - 1][1] : "";
    lastTap = { name: double ? "" : name, at, played, eager: !double && !held };
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0 || press?.drag) return;
    const pile = board.pileAt(event);
    const reading = pile === leftOpen && pile === board.spreadPile;
    clearTimeout(spreadTimer);
    press = null;
    leftOpen = undefined;
    if (pile !== board.spreadPile) board.spread(null);
    if (!pile) return hand.letGo();
    // Acted out again as a mouse, a press would focus its pile, which restyles the page twice.
    event.preventDefault();
    if (pile.name === STOCK) return hand.draw();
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
    const lifted = press;
    const { pile, drag } = lifted;
    const finished = event.type === "pointerup";
    // By the events' own times, so that a slow frame makes no tap long. A slow click is still a click.
    const long =
      event.timeStamp - lifted.event.timeStamp >= LONG_PRESS_MS &&
      (event.pointerType !== "mouse" || pile.tight);
    press = null;
    hovered = undefined;
    clearTimeout(spreadTimer);
    if (drag || long) lastTap.at = -Infinity;
    if (drag) drag.end(finished);
    else if (long) return leaveOpen(pile);
    else if (finished) tap(lifted, event);
    board.spread(null);
  }

  /** Until the next press, since a finger hides what it holds. @param {PileView} pile */
  function leaveOpen(pile) {
    board.spread(pile.name);
    leftOpen = pile;
    hovered = pile;
    if (pile.tight) learned("hold");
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
      hand.press(pile.name, 1, false);
  });
}
