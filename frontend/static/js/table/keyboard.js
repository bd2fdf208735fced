/** The whole game by keyboard. help.js lists the keys for the player. */

/** @import { Board, PileView } from "./board.js" */
/** @import { Hand } from "./hand.js" */

import { realChoices } from "../rules/choices.js";
import { legalMoves, movesFrom } from "../rules/legal.js";
import { STOCK } from "../rules/moves.js";
import { sentences, stopped } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { preferences } from "./preferences.js";
import { moveName } from "./words.js";

/** The keys of the piles of each role, in order. @type {Record<string, string | undefined>} */
const PILE_KEYS = {
  tableau: "1234567890-=",
  reserve: "qwer",
  cell: "qwer",
  waste: "s",
  stock: "d",
};
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** @type {Record<string, string | undefined>} */
const AFTER_DIGITS = { Minus: "-", Equal: "=" };

/** The row of digits counts by its place, as does a letter of another script. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  const place = /^Digit(.)/.exec(code)?.[1] ?? AFTER_DIGITS[code];
  if (place && !/^[a-z?]$/i.test(key)) return place;
  return (/\p{ASCII}/u.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}

/**
 * The key that was pressed, in lower case, if it was meant for this table and not for a field,
 * a dialog or the browser.
 * @param {KeyboardEvent} event @param {HTMLElement} table
 */
export function keyFor(event, table) {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (typing || !table.offsetParent || document.querySelector("dialog:modal")) return null;
  const key = nameOf(event);
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "u" : null;
  if (key.length > 1 || key === " ") return key;
  return preferences.shortcuts ? key : null;
}

/** @param {Board} board @param {Hand} hand @param {(text: string) => void} announce @param {AbortSignal} signal */
export function attachKeyboard(board, hand, announce, signal) {
  const piles = [...board.piles.values()];
  /** @type {Map<string, PileView>} */
  const byKey = new Map();
  for (const pile of piles) {
    const { role } = hand.position.rules.piles[pile.name];
    const key = [...(PILE_KEYS[role] ?? "")].find((each) => !byKey.has(each));
    pile.element.setAttribute("role", "button");
    pile.element.tabIndex = -1;
    pile.element.addEventListener("focus", () => rove(pile));
    if (!key) continue;
    byKey.set(key, pile);
    pile.element.dataset.key = key.toUpperCase();
    pile.element.setAttribute("aria-keyshortcuts", key);
  }
  // So that a screen reader hands the keys over instead of reading with them.
  board.element.setAttribute("role", "application");
  let current = byKey.get("1") ?? piles[0];
  current.element.tabIndex = 0;

  /** @param {PileView} pile */
  function rove(pile) {
    current.element.tabIndex = -1;
    current = pile;
    pile.element.tabIndex = 0;
  }

  /** @param {PileView} pile @param {boolean} [opens] A squared pile, opened, would cover the table at every move. */
  function visit(pile, opens = pile.place.fans) {
    board.element.classList.add("keyed");
    pile.element.focus({ preventScroll: true });
    board.spread(opens ? pile.name : null);
  }

  /** Picks up, puts down, or on the held card itself plays quickly. @param {PileView} pile */
  function press(pile) {
    visit(pile);
    if (hand.held?.from === pile.name) return quick();
    // Where only a run can move, that run is what the player means.
    const [shortest] = movesFrom(hand.position, pile.name);
    hand.press(pile.name, shortest?.count ?? 1);
  }

  function quick() {
    const { from, count } = hand.held ?? { from: current.name, count: 1 };
    if (from === STOCK) return hand.draw();
    hand.playQuickly(from, count);
    visit(hand.moves.length ? board.pile(hand.moves[0].to) : current);
  }

  function nextTarget() {
    const targets = hand.moves.map(({ to }) => board.pile(to));
    if (targets.length) visit(targets[(targets.indexOf(current) + 1) % targets.length]);
  }

  /** @param {number} change */
  function resizeRun(change) {
    const run = hand.held && hand.runAt(hand.held.from, hand.held.count + change);
    if (!run) return;
    hand.pickUp(run);
    visit(board.pile(run.from), true);
  }

  function gather() {
    if (!hand.held && current.name !== STOCK) hand.press(current.name, 1);
    resizeRun(Infinity);
  }

  function letGo() {
    hand.letGo();
    board.spread(null);
  }

  function view() {
    visit(current, board.spreadPile !== current);
  }

  function listMoves() {
    const { position } = hand;
    const sources = new Set(legalMoves(position).map(({ from }) => from));
    const moves = [...sources]
      .filter((from) => position.rules.piles[from].role !== "foundation")
      .flatMap((from) => realChoices(position, movesFrom(position, from)));
    announce(
      sentences(moves.map((move) => stopped(moveName(position, move)))) ||
        gettext("There are no moves."),
    );
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const commands = { f: quick, g: gather, v: view, t: nextTarget, l: listMoves, escape: letGo };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = keyFor(event, board.element);
    if (!key || !hand.active) return;
    // A key held down a moment too long must not run through a stock that has one pass.
    if (event.repeat && !ARROWS[key]) return;
    const onBoard = board.element.contains(document.activeElement);
    const [arrow, pile, command] = [ARROWS[key], byKey.get(key), commands[key]];
    if (arrow && event.shiftKey) resizeRun(-arrow[1]);
    else if (arrow) visit(onBoard ? neighbour(piles, current, arrow) : current);
    else if (onBoard && (key === "enter" || key === " ")) press(current);
    else if (pile) press(pile);
    else if (command) command();
    else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onKey, { signal });
  board.element.addEventListener("pointerdown", ({ target }) => {
    board.element.classList.remove("keyed");
    // A press on a pile moves no focus, and Enter must not go on pressing the last button used.
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (!focused.contains(/** @type {Node} */ (target))) focused.blur();
  });
  board.element.addEventListener(
    "focusout",
    () => board.element.classList.contains("keyed") && board.spread(null),
  );
}

/**
 * Left and right go through every pile, row by row. Up and down go to the nearest pile that way.
 * @param {PileView[]} piles @param {PileView} from @param {[number, number]} direction
 */
function neighbour(piles, from, [right, down]) {
  if (right) {
    const rows = piles.toSorted((a, b) => a.place.y - b.place.y || a.place.x - b.place.x);
    return rows[(rows.indexOf(from) + right + rows.length) % rows.length];
  }
  /** @param {PileView} pile */
  const distance = ({ place }) => Math.hypot(2 * (place.x - from.place.x), place.y - from.place.y);
  const ahead = piles.filter(({ place }) => (place.y - from.place.y) * down > 0);
  return ahead.toSorted((a, b) => distance(a) - distance(b))[0] ?? from;
}
