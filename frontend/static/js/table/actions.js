/** What the buttons around the board do, and their keys. */

/** @import { Connection } from "../net/connection.js" */
/** @import { Game } from "./game.js" */
/** @import { Surface } from "./surface.js" */

import { sentences } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { addConfirmation, addKeysSheet } from "./dialogs.js";
import { keyFor } from "./keyboard.js";

/** @type {Record<string, string | undefined>} */
const ACTION_KEYS = {
  u: "undo",
  z: "undo",
  a: "finish",
  m: "menu",
  "?": "keys",
};

/** These cost something, so a stray key must not reach them. @type {Record<string, string | undefined>} */
const SHIFTED_KEYS = { h: "hint", p: "pause" };

/**
 * @param {Surface} surface @param {Connection} connection @param {() => Game | undefined} currentGame
 * @param {Record<string, () => void>} others Actions that need no game.
 */
export function attachActions(surface, connection, currentGame, others) {
  const { element } = surface;
  const keys = addKeysSheet(element);
  const restart = addConfirmation(
    element,
    gettext("Restart"),
    gettext("All your moves are taken back. The clock keeps running."),
    () => {
      if (!surface.offers("restart")) return;
      currentGame()?.restart();
      surface.announce(gettext("Restarted."));
    },
  );
  const resign = addConfirmation(
    element,
    gettext("Give up"),
    gettext("The game ends here. Your result is the most cards that you had home."),
    () => {
      currentGame()?.attempt.resign();
      currentGame()?.show();
    },
  );
  /**
   * Help costs the win, so it asks while there is one to lose.
   * @param {"hint" | "rescue"} help @param {string} verb @param {string} warning
   */
  function costly(help, verb, warning) {
    const question = addConfirmation(
      element,
      verb,
      warning,
      () => surface.offers(help) && currentGame()?.ask(help),
    );
    /** @param {Game} game */
    return (game) => (game.attempt.board.unranked_because ? game.ask(help) : question.showModal());
  }

  /** @type {Record<string, (game: Game) => void>} */
  const actions = {
    undo(game) {
      surface.announce(gettext("Undone."));
      game.undo();
    },
    restart: () => restart.showModal(),
    resign: () => resign.showModal(),
    finish: (game) => game.finish(),
    hint: costly(
      "hint",
      gettext("Take a hint"),
      sentences([
        gettext("This game will then count as a loss, even if you solve it."),
        gettext(
          "A hint sees only what you see. It cannot promise that you can still solve the deal.",
        ),
      ]),
    ),
    rescue: costly(
      "rescue",
      gettext("Rescue"),
      gettext(
        "You go back to where the game could be solved. If you go back, it counts as a loss, even if you solve it.",
      ),
    ),
    dismiss: (game) => game.dismissWarning(),
    pause({ attempt }) {
      const type = attempt.state === "paused" ? "resume" : "pause";
      if (!connection.send({ type, attempt: attempt.id }))
        surface.say(gettext("You need a connection for that."));
    },
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const anyTime = { ...others, keys: () => keys.showModal() };

  /** @param {string | undefined} action */
  function run(action) {
    const game = currentGame();
    if (!action || !surface.offers(action)) return;
    if (anyTime[action]) anyTime[action]();
    else if (game) actions[action](game);
  }

  element.addEventListener("click", ({ target }) => {
    run(
      /** @type {Element} */ (target).closest("[data-action]")?.getAttribute("data-action") ??
        undefined,
    );
  });
  document.addEventListener("keydown", (event) => {
    const key = keyFor(event, element);
    if (key === "c") surface.announce(surface.summary);
    const action = key && (ACTION_KEYS[key] ?? (event.shiftKey && SHIFTED_KEYS[key]));
    if (!action) return;
    event.preventDefault();
    run(action);
  });
}
