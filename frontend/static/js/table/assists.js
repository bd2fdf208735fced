/** Help from the server: hints, Rescue, and the verdict on a practice's first move. */

/** @import { Game } from "./game.js" */
/** @import { Surface } from "./surface.js" */

import { api } from "../net/api.js";
import { gettext, ngettext } from "../ui/language.js";

/**
 * @param {Game} game @param {string} question
 * @returns {Promise<any>} Null if the game has moved on, so that the answer is of another position.
 */
async function ask({ attempt }, question) {
  const answer = await api("POST", `/attempts/${attempt.id}/${question}`);
  // The board then says what the help has cost.
  attempt.sync();
  return answer.n === attempt.moves && attempt.playing ? answer : null;
}

/**
 * An answer that a move overtook on its way here may have cost the win, so it is asked for again.
 * @param {Game} game @param {"hint" | "rescue"} help
 */
async function askForHelp(game, help) {
  const { attempt } = game;
  const answer = await ask(game, help);
  return answer ?? (attempt.playing && (await attempt.confirm()) ? ask(game, help) : null);
}

/** @param {Game} game @param {Surface} surface */
export async function hint(game, surface) {
  const answer = await askForHelp(game, "hint");
  if (!answer) return;
  const { move, why, lost } = answer;
  if (lost) return game.warn(why);
  // The table may have proved what the server only suspects.
  if (!move) return game.warning ? game.warn(game.warning) : surface.say(why);
  game.suggest(answer);
}

/** @param {Game} game @param {Surface} surface */
export async function rescue(game, surface) {
  const answer = await askForHelp(game, "rescue");
  if (!answer) return;
  const { undo } = answer;
  if (undo === null) return surface.say(gettext("We found no solution to this deal."));
  if (undo === 0)
    return surface.say(gettext("You can still solve it from here, so nothing was taken back."));
  // In a practice that began in a lost position, this goes back into its lead-in.
  game.play(Array(undo).fill("undo"));
  surface.say(
    ngettext(
      "You are back %(count)s move. The game can be solved from here.",
      "You are back %(count)s moves. The game can be solved from here.",
      undo,
    ),
  );
}

/** @param {Game} game @param {Surface} surface */
export async function judge(game, surface) {
  const verdict = (await ask(game, "winnable"))?.verdict;
  if (verdict === "winnable") surface.say(gettext("It can still be solved after that move."));
  if (verdict === "unwinnable") game.warn(gettext("The game cannot be solved after that move."));
  if (verdict === "unknown")
    game.warn(gettext("We found no solution after that move, but there may be one."));
}
