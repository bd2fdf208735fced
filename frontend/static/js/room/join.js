/** Getting a seat, and being told why not. */

import { ApiError, api } from "../net/api.js";
import { byId, fill, reveal } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { showView } from "./views.js";

const REFUSALS = [403, 404, 409, 410];

/**
 * @param {string} code
 * @returns {Promise<boolean>} Whether there was a seat; if not, the page now says why.
 */
export async function takeSeat(code) {
  try {
    await api("POST", `/rooms/${code}/join`);
    return true;
  } catch (error) {
    if (!(error instanceof ApiError && REFUSALS.includes(error.status))) throw error;
    turnAway(error.message, { mayWatch: error.code === "room_full" });
    return false;
  }
}

/** For someone who was watching. @param {string} code */
export async function sitDown(code) {
  const { player } = await api("GET", "/me");
  // Without a seat, the page begins by asking for a name.
  if (player?.named) await api("POST", `/rooms/${code}/join`);
  else location.reload();
}

/** @param {string} reason */
export function turnAway(
  reason,
  { mayWatch = false, heading = "", signedOut = false, banned = false } = {},
) {
  const view = byId("turned-away");
  fill(view, { heading: heading || gettext("No seat here"), reason });
  reveal(view, {
    watch: mayWatch,
    "sign-in": signedOut,
    "new-room": !signedOut && !banned,
    account: banned,
  });
  showView("turned-away");
}
