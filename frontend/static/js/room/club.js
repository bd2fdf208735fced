/** The room's club, in its lobby: the invitation to a kept group, and "Is that you?". */

/** @import { Room } from "./state.js" */
import { api } from "../net/api.js";
import { byId } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";

/** @param {string} code */
export function mountClub(code) {
  const place = byId("room-club");
  let shown = "null";

  async function load() {
    const wanted = shown;
    const response = await fetch(`/r/${code}/club`).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => null) : null;
    if (wanted !== shown) return;
    if (html === null) shown = ""; // The room's next change tries again.
    place.replaceChildren(document.createRange().createContextualFragment(html ?? ""));
    place.hidden = !place.querySelector(".panel");
    for (const form of place.querySelectorAll("form")) {
      onSubmit(form, async (otherPath, fields) => {
        await api("POST", otherPath || String(form.dataset.post), Object.fromEntries(fields));
        await load();
      });
    }
  }

  /** @param {Room} room */
  return ({ club }) => {
    const key = JSON.stringify(club);
    if (key === shown) return;
    shown = key;
    load();
  };
}
