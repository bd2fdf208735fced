/** Starting a solo game from the table page. No game is given up that the player was not warned about. */

import { ApiError, api, postAsNewGuest } from "../net/api.js";
import { sleep } from "../net/sleep.js";
import { recall, remember } from "../net/storage.js";
import { offerPractice } from "../practice/offer.js";
import { practiceInHistory } from "../practice/showing.js";
import { fill, find, reveal, slot } from "../ui/dom.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import { GamePicker } from "../ui/game-picker.js";
import { gettext, ngettext } from "../ui/language.js";
import { page } from "./page.js";

/** @typedef {{attempt: number, variant: string, mode: string, banked: number}} Unfinished */

const SHUFFLE_AGAIN_MS = 500;

let newcomer = !page.signedIn;

/** Offers the practice. @returns {Promise<boolean>} Whether they then asked for the game. */
export const readyToPlay = (variant = page.variant) => offerPractice(variant, !newcomer);

/**
 * Asks until the pool has a proven deal.
 * @typedef {{variant?: string, seed?: string | null, resume?: boolean, may_resign?: number[]}} Wanted
 * @param {Wanted} wanted
 * @returns {Promise<number | null>} Null if that would have ended a game that `wanted` does not name.
 */
export async function startSolo(wanted) {
  const usual = {
    variant: page.variant,
    difficulty: recall("difficulty") ?? "any",
    may_resign: [],
  };
  const body = { ...usual, ...wanted };
  const starting = newcomer ? postAsNewGuest("/solo", body) : api("POST", "/solo", body);
  newcomer = false;
  try {
    return (await starting).attempt;
  } catch (error) {
    const code = error instanceof ApiError && error.code;
    if (code === "unfinished_game") return null;
    if (code !== "still_shuffling") throw error;
    await sleep(SHUFFLE_AGAIN_MS);
    return startSolo(wanted);
  }
}

/**
 * @param {{unfinished: () => Unfinished | null, saved: () => Promise<boolean>}} table Its game, if
 *   that is an unfinished solo game; and a wait for its moves to be stored.
 * @returns {(seed?: string) => void} Opens the dialog.
 */
export function mountNewDeal(table) {
  const dialog = find("#new-deal", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const variant = find("game-picker", GamePicker, dialog);
  /** @type {Unfinished[]} */
  let listed = [];
  /** @type {Unfinished | undefined} */
  let warnedOf;

  function warn() {
    const here = table.unfinished();
    warnedOf = [here ?? [], listed]
      .flat()
      .find((game) => game.mode === "solo" && game.variant === variant.value);
    reveal(dialog, { resigns: Boolean(warnedOf), back: warnedOf !== here });
    if (!warnedOf) return;
    const warning =
      warnedOf === here
        ? ngettext(
            "A new deal gives up this game, with %(count)s card home.",
            "A new deal gives up this game, with %(count)s cards home.",
            warnedOf.banked,
          )
        : ngettext(
            "A new deal gives up your unfinished game of %(game)s, with %(count)s card home.",
            "A new deal gives up your unfinished game of %(game)s, with %(count)s cards home.",
            warnedOf.banked,
            { game: variant.nameOf(variant.value) },
          );
    fill(dialog, { warning });
    slot(dialog, "back").setAttribute("href", `/attempts/${warnedOf.attempt}`);
  }

  async function lookForOthers() {
    listed = await api("GET", "/me/unfinished").catch(() => listed);
    warn();
  }

  variant.onchange = warn;
  find("[name=difficulty]", HTMLSelectElement, dialog).value = recall("difficulty") ?? "any";
  onSubmit(form, async (_, fields) => {
    const may_resign = warnedOf ? [warnedOf.attempt] : [];
    const seed = String(fields.get("seed")).trim() || null;
    remember("difficulty", fields.get("difficulty"));
    if (!(await table.saved()))
      throw new Error(gettext("Your last moves are not saved yet. Check your connection."));
    if (!seed && !(await readyToPlay(variant.value))) return;
    const attempt = await startSolo({ variant: variant.value, seed, may_resign });
    if (attempt) return leaveFor(`/attempts/${attempt}`);
    await lookForOthers();
    throw new Error(gettext("Press the button again to give up that game."));
  });

  /** @param {string} [seed] */
  function open(seed) {
    find("[name=seed]", HTMLInputElement, dialog).value = seed ?? "";
    fill(dialog, { heading: seed ? gettext("Play the deal in this link?") : gettext("New deal") });
    warn();
    dialog.showModal();
    lookForOthers();
  }

  // The page was reloaded in the practice that this dialog had offered.
  const interrupted = page.attempt && practiceInHistory()?.variant;
  if (interrupted) {
    variant.value = interrupted;
    open();
    form.requestSubmit(find(".primary", HTMLButtonElement, form));
  }
  return open;
}
