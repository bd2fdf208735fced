/** Offering the practice before someone's first game of a kind, until they take or skip it. */

/** @import { Sent } from "./showing.js" */
import { api } from "../net/api.js";
import { confirmed } from "../ui/dialogs.js";
import { fill, find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { noteOffered, offeredGames, practiceInHistory, practise } from "./showing.js";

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

/** @type {Sent | undefined} */
let sent;
let interrupted = practiceInHistory()?.sent;

/**
 * After a reload in the practice, presses the form's button again with the name that was typed.
 * @param {HTMLFormElement} form Its action, already attached, begins with `offerPractice`.
 */
export function resumeAfterReload(form) {
  const buttons = [...form.querySelectorAll("button")];
  /** @type {HTMLInputElement | null} */
  const field = form.querySelector("input[name=name]");
  /** @param {SubmitEvent} event */
  const keep = ({ submitter }) => {
    sent = {
      button: buttons.indexOf(/** @type {HTMLButtonElement} */ (submitter)),
      name: field?.value,
    };
  };
  form.addEventListener("submit", keep, { capture: true });
  if (!interrupted) return;
  const { button, name = "" } = interrupted;
  interrupted = undefined;
  if (field) field.value = name;
  form.requestSubmit(buttons[button]);
}

/**
 * To be awaited before the request that starts a clock or a timer.
 * @param {string} variant
 * @param {boolean} signedIn
 * @returns {Promise<boolean>} Whether to go on. Someone who closed the offer or the practice stays.
 */
export async function offerPractice(variant, signedIn) {
  const [game, open] = [gameTaughtFor(variant), practiceInHistory()];
  const onward = gettext("Start the game");
  if (open) return practise(open, onward);
  if (!game || !(await isNewTo(game, signedIn))) return true;
  const dialog = offerDialog();
  wordOffer(game);
  // The second half of a double tap on the button that opened it is no answer.
  find("form", HTMLFormElement, dialog).onclick = (event) => event.detail < 2;
  if (await confirmed(dialog)) return practise({ game, variant, sent }, onward);
  const skipped = dialog.returnValue === "no";
  if (skipped) noteOffered(game);
  return skipped;
}
