/** Becoming a player by typing a name. */

import { api, postAsNewGuest } from "../net/api.js";
import { SIGNED_OUT } from "../net/connection.js";
import { find } from "./dom.js";
import { gettext } from "./language.js";

/** As far as this page's header knows. */
export const isSignedIn = () =>
  find(".site-player", HTMLAnchorElement).pathname.startsWith("/players/");

/**
 * Signs in a guest, or renames the player if they typed a new name. A blank one is made up.
 * @param {FormDataEntryValue | null} typed
 * @returns {Promise<{id: number, name: string}>}
 */
export async function playAs(typed) {
  const name = String(typed ?? "").trim();
  const link = find(".site-player", HTMLAnchorElement);
  let { player } = await api("GET", "/me");
  if (!player) {
    player = await api("POST", "/guests", name ? { name } : {});
  } else if (name && name !== player.name) {
    // Since this page was loaded, the player may have been renamed, or become someone else.
    const theirPage = link.pathname === `/players/${player.id}`;
    if (!player.named || (theirPage && isNewlyTyped(name))) {
      player = await api("PATCH", "/me", { name });
    }
  }
  history.replaceState({ ...history.state, sentName: name }, "");
  link.href = `/players/${player.id}`;
  Object.assign(find("bdi", HTMLElement, link), { textContent: player.name, translate: false });
  return player;
}

/**
 * As `playAs` and then a POST, which for a newcomer is one request.
 * @param {FormDataEntryValue | null} typed @param {string} path @param {object} body
 */
export async function postAs(typed, path, body) {
  if (!isSignedIn())
    return postAsNewGuest(path, body, String(typed ?? "").trim(), () => playAs(typed));
  await playAs(typed);
  return api("POST", path, body);
}

/**
 * The page fills the field in, and after Back the browser puts back what was sent before.
 * @param {string} name
 */
function isNewlyTyped(name) {
  const { defaultValue } = find("input[name=name]", HTMLInputElement);
  return name !== defaultValue && name !== history.state?.sentName;
}

/**
 * A socket closes alike after a ban, a sign-out, and a sign-in in another tab, so the server is
 * asked who is here now. After a sign-in the page is loaded again, and this never settles.
 * @param {number} code The socket's closing code.
 * @param {boolean} wasIn Whether it had been let in. If not, another try would fail too.
 * @returns {Promise<{heading?: string, signedOut?: boolean, banned?: boolean}>}
 */
export async function whyRefused(code, wasIn) {
  const { player } = await api("GET", "/me").catch(() => ({}));
  if (player?.banned) return { heading: gettext("You cannot play here"), banned: true };
  if (code !== SIGNED_OUT) return {};
  if (player && wasIn) return new Promise(() => location.reload());
  reloadUnlessStill(player?.id);
  return { heading: gettext("You are signed out"), signedOut: true };
}

/**
 * Signing in or out in another tab makes this browser someone else, which shows on coming back.
 * @param {number} [id] The player whom this page serves, if any.
 */
export function reloadUnlessStill(id) {
  async function check() {
    if (document.hidden) return;
    const me = await api("GET", "/me").catch(() => null);
    if (me && me.player?.id !== id) location.reload();
  }
  window.addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
}
