/** Offering the practice, once, before someone's first game of a kind. */

import { api } from "../net/api.js";
import { confirmed } from "../ui/dialogs.js";
import { fill, find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { noteOffered, offeredGames, practise } from "./showing.js";

export const offerDialog = () => find("#practice-offer", HTMLDialogElement);

/** Every size of a game shares one practice. @param {string} variant @returns {{slug: string, name: string} | undefined} */
const lessonFor = (variant) => JSON.parse(offerDialog().dataset.games ?? "{}")[variant];

/** @param {string} variant */
export const gameTaughtFor = (variant) => lessonFor(variant)?.slug;

/** @param {string} game */
export function wordOffer(game) {
  const question = gettext("Is %(game)s new to you?", { game: lessonFor(game)?.name ?? "" });
  fill(offerDialog(), { question });
}

/**
 * The server knows what a player has played on any device. It is asked once for each game.
 * @param {string} game @param {boolean} signedIn
 */
export async function isNewTo(game, signedIn) {
  if (offeredGames().includes(game)) return false;
  if (!signedIn) return true;
  const { played } = await api("GET", `/me/played/${game}`).catch(() => ({}));
  if (played) noteOffered(game);
  return !played;
}

/**
 * To be awaited before the request that starts a clock or a timer.
 * @param {string} variant
 * @param {boolean} signedIn
 * @returns {Promise<boolean>} Whether to go on. Someone who closed the offer or the practice stays.
 */
export async function offerPractice(variant, signedIn) {
  const game = gameTaughtFor(variant);
  if (!game || !(await isNewTo(game, signedIn))) return true;
  const dialog = offerDialog();
  wordOffer(game);
  // The second half of a double tap on the button that opened it is no answer.
  find("form", HTMLFormElement, dialog).onclick = (event) => event.detail < 2;
  if (await confirmed(dialog)) return practise(game, gettext("Start the game"));
  noteOffered(game);
  return dialog.returnValue === "no";
}
