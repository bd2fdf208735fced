/** Becoming a player by typing a name. */

import { api } from "../net/api.js";
import { find } from "./dom.js";

/**
 * Signs in a guest, or renames whoever is signed in. A blank name keeps or generates one.
 * @param {FormDataEntryValue | null} typed
 * @returns {Promise<{id: number, name: string}>}
 */
export async function playAs(typed) {
  const name = String(typed ?? "").trim();
  let { player } = await api("GET", "/me");
  if (!player) {
    player = await api("POST", "/guests", name ? { name } : {});
  } else if (name && name !== player.name) {
    player = await api("PATCH", "/me", { name });
  }
  const link = find(".site-player", HTMLAnchorElement);
  link.href = `/players/${player.id}`;
  find("bdi", HTMLElement, link).textContent = player.name;
  return player;
}

/**
 * Signing in or out in another tab makes this browser someone else, which shows on coming back.
 * @param {number} id The player whom this page serves.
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
