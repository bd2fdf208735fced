/** The whole playing surface, driven by a socket's frames through any number of attempts. */

/** @import { Connection, Events } from "../net/connection.js" */
/** @import { BoardFrame, EndedFrame, Ghost } from "../net/frames.js" */
/** @import { Rules } from "../rules/load.js" */
/** @import { Rival } from "./rivals.js" */

import { api } from "../net/api.js";
import { sleep } from "../net/sleep.js";
import { tellLoss } from "../net/unsaved.js";
import { WAITING } from "../rules/cards.js";
import { loadRules } from "../rules/load.js";
import { find } from "../ui/dom.js";
import { sentences } from "../ui/joining.js";
import { gettext, ngettext, pgettext } from "../ui/language.js";
import { formatClock, headStartLabel } from "../ui/words.js";
import { attachActions } from "./actions.js";
import { addDialog, addMenu } from "./dialogs.js";
import { Game } from "./game.js";
import { ghostAt, ghostResults, RivalsStrip } from "./rivals.js";
import { Surface } from "./surface.js";
import { cardsHome } from "./words.js";

const TICK_MS = 250;
const RETRY_MS = 1000;
/** An ack that comes sooner than this is not worth a word. */
const SLOW_SAVE_MS = 1200;
const LAST_MINUTES_MS = 3 * 60 * 1000;

/**
 * @param {HTMLElement} element The surface fills it, so it needs a height.
 * @param {Connection} connection Which must not have delivered any frame yet.
 * @param {{onNewDeal?: () => void, about?: HTMLElement}} [page] A solo page's "New deal" button,
 *   and its part of the menu.
 */
export function mountPlay(element, connection, { onNewDeal, about } = {}) {
  const surface = new Surface(element);
  const menu = addMenu(surface.element);
  const allRivals = addDialog(
    surface.element,
    gettext("Rivals"),
    `<ul class="play-all-rivals bare-list"></ul>`,
  );
  const rivals = new RivalsStrip(surface.part("rivals"), surface.part("all-rivals"));
  /** @type {Game | undefined} */
  let game;
  /** @type {Ghost[]} */
  let ghosts = [];
  /** Kept only beside ghosts. @type {EndedFrame | undefined} */
  let result;
  /** @type {((ended: EndedFrame, moves: {made: number, kept: number}) => void)[]} */
  const endHandlers = [];
  /** @type {number | null} */
  let deadline = null;
  let trouble = "";
  let lastSaved = 0;
  let refused = false;
  let onDealt = () => {};
  /** @type {Promise<void>} */
  const dealt = new Promise((resolve) => {
    onDealt = resolve;
  });

  if (about) surface.part("about").append(about);
  for (const action of ["undo", "restart", "resign", "hint", "rescue", "pause"])
    surface.offer(action, false);
  surface.offer("deal", Boolean(onNewDeal));
  attachActions(surface, connection, () => game, {
    menu: () => menu.showModal(),
    rivals: () => allRivals.showModal(),
    deal: () => onNewDeal?.(),
  });

  function tick() {
    if (!game) return;
    const { attempt, clock, rules, banked } = game;
    const left =
      attempt.state === "playing" && deadline ? deadline - connection.serverNow() : Infinity;
    if (left <= 0 && trouble && !attempt.outOfTime) {
      attempt.outOfTime = true;
      clock.stopAt(clock.ms + left);
      game.show();
    }
    const timeLeft =
      left < LAST_MINUTES_MS ? gettext("%(time)s left", { time: formatClock(left) }) : "";
    if (timeLeft && !surface.part("clock small").textContent) surface.announce(timeLeft);
    if (!attempt.unsaved) lastSaved = performance.now();
    const slow = attempt.unsaved > 0 && (trouble || performance.now() - lastSaved > SLOW_SAVE_MS);
    const link = [
      attempt.outOfTime && attempt.open && gettext("Time is up"),
      trouble,
      slow && ngettext("%(count)s move unsaved", "%(count)s moves unsaved", attempt.unsaved),
      trouble && attempt.resigning && gettext("You give up once you are back online"),
    ]
      .filter(Boolean)
      .join(" · ");
    const time = formatClock(clock.ms);
    surface.write({ "clock b": time, "clock small": timeLeft, link });
    surface.part("clock b").style.setProperty("--letters", String(time.length));
    const home = cardsHome(banked, rules.cards);
    surface.write({
      "banked b": String(banked),
      "banked small": `/${rules.cards}`,
      "banked span": home,
    });
    rivals.setMine(result?.best ?? banked, rules.cards);
    if (result) rivals.setRivals(ghostResults(ghosts, result, rules.cards));
    else if (ghosts.length)
      rivals.setRivals(ghosts.map((ghost) => ghostAt(ghost, clock.ms, rules.cards)));
    surface.summary = sentences([time, timeLeft, home, rivals.standing, link]);
  }

  /** @param {BoardFrame} board */
  async function receiveBoard(board) {
    if (game?.attempt.id !== board.attempt) {
      const rules = await rulesAtLast(board.variant);
      await settleMissedEnd();
      await game?.landed;
      game?.destroy();
      closeDialogs();
      game = new Game(surface, rules, board, (frame) => connection.send(frame), tick);
      find("[data-rules]", HTMLElement, menu).setAttribute("href", `/rules/${rules.slug}`);
      surface.announce(gettext("The cards are dealt. Press the question mark for the keys."));
      if (board.mode === "practice" && game.attempt.playing && !game.attempt.undoable)
        surface.say(gettext("Make a move, and we will say if the game can still be solved."));
      else if (!board.proven && !board.moves.length)
        surface.say(gettext("This deal may have no solution."));
    }
    deadline = board.deadline_at;
    trouble = "";
    surface.write({
      "title b": game.rules.name,
      "title small": labelOf(board),
      "title em": caveatOf(board),
      "paused p": board.ranked
        ? gettext("The clock keeps running.")
        : gettext("The clock has stopped."),
    });
    game.attempt.outOfTime = false;
    game.receiveBoard(board);
    tick();
    onDealt();
  }

  /** A race that ended while the link was down sends no board to say which moves had arrived. */
  async function settleMissedEnd() {
    const attempt = game?.attempt;
    if (!attempt?.open || attempt.inStep) return;
    const stored = await api("GET", `/attempts/${attempt.id}/moves`).catch(() => null);
    if (!stored || stored.state === "playing") return;
    tellLoss(attempt.receiveEnd(stored.state, stored.moves), stored.state);
    trouble = "";
    game?.show();
  }

  /** @param {EndedFrame} ended */
  async function receiveEnded(ended) {
    if (game?.attempt.id !== ended.attempt) return;
    if (ghosts.length && !result) {
      result = ended;
      rivals.settle(""); // The table has only the best few, so it waits to be told the place.
    }
    game.receiveEnded(ended);
    closeDialogs();
    await game.landed;
    const { moves, board, undoable } = game.attempt;
    for (const handler of endHandlers)
      handler(ended, { made: moves - board.lead_in, kept: undoable });
  }

  // A modal dialog left open would block whatever the page shows next.
  function closeDialogs() {
    for (const dialog of surface.element.querySelectorAll("dialog")) dialog.close();
  }

  let handled = Promise.resolve();
  /**
   * Frames keep their order while a board waits for its variant's rules.
   * @template {keyof Events} T
   * @param {T} type @param {(event: Events[T]) => void | Promise<void>} handler
   */
  function inOrder(type, handler) {
    connection.on(type, (event) => {
      handled = handled.then(() => handler(event)).catch(reportError);
    });
  }
  inOrder("board", receiveBoard);
  inOrder("ended", receiveEnded);
  inOrder("ack", (ack) => {
    lastSaved = performance.now();
    if (!game) return;
    const { attempt } = game;
    const turning = Object.values(attempt.position.piles).some((cards) => cards.includes(WAITING));
    attempt.receiveAck(ack);
    // A gesture's acks come in a burst, and only the last, or one that names a card, shows anything new.
    if (turning || !attempt.unsaved) game.show();
  });
  inOrder("reject", (reject) => game?.attempt.receiveReject(reject));
  inOrder("ghosts", (frame) => {
    ghosts = frame.ghosts;
  });
  // The first clear brings a race's end forward.
  inOrder("room", async ({ race, phase }) => {
    deadline = race?.deadline_at ?? deadline;
    if (phase !== "racing") await settleMissedEnd();
  });
  inOrder("storage", ({ ok }) => {
    trouble = ok ? "" : gettext("The server cannot save just now");
  });
  inOrder("offline", () => {
    trouble = gettext("Reconnecting");
    game?.attempt.loseLink();
  });
  inOrder("refused", () => {
    refused = true;
    if (!game) return;
    const { unsaved: moves, resigning: resigns } = game.attempt;
    tellLoss({ moves, resigns }, "refused");
  });
  const catchUp = () => !document.hidden && game?.attempt.open && game.attempt.sync();
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("focus", catchUp);
  // Reloading tempts whoever is in a tunnel, and would swap the table for the browser's error page.
  addEventListener("beforeunload", (event) => {
    const cutOff = !navigator.onLine || surface.part("link").textContent;
    if (cutOff && !refused && game?.attempt.playing) event.preventDefault();
  });
  setInterval(tick, TICK_MS);

  return {
    /** Settles when the first board is shown. */
    dealt,
    game: () => game,
    /** @param {Rival[]} others */
    setRivals: (others) => rivals.setRivals(others),
    /** @param {string} standing Such as "2nd of 5", for a game against ghosts that is over. */
    setStanding: (standing) => rivals.settle(standing),
    /** @param {string} text For screen readers. */
    announce: (text) => surface.announce(text),
    /** @param {string} text Shown for a moment, and announced. */
    say: (text) => surface.say(text),
    /** @param {(ended: EndedFrame, moves: {made: number, kept: number}) => void} handler */
    onEnded: (handler) => void endHandlers.push(handler),
  };
}

/** @param {BoardFrame} board */
function labelOf({ mode, difficulty, proven }) {
  const kind = {
    race: pgettext("kind of game", "Race"),
    daily: gettext("Daily"),
    challenge: pgettext("kind of game", "Challenge"),
    solo: "",
    ghost: gettext("Against earlier players"),
    practice: pgettext("kind of game", "Practice"),
  }[mode];
  /** @type {Record<string, string>} */
  const levels = { easy: gettext("Easy"), medium: gettext("Medium"), hard: gettext("Hard") };
  return [kind, difficulty && levels[difficulty], !proven && gettext("May have no solution")]
    .filter(Boolean)
    .join(" · ");
}

/** @param {BoardFrame} board */
function caveatOf({ ranked, unranked_because, head_start }) {
  if (head_start !== null) return headStartLabel(head_start);
  if (!ranked) return gettext("Does not count");
  return unranked_because ? gettext("Counts as a loss") : "";
}

/** @param {string} slug @returns {Promise<Rules>} */
function rulesAtLast(slug) {
  return loadRules(slug).catch(() => sleep(RETRY_MS).then(() => rulesAtLast(slug)));
}
