/** Handing the room to a television: the link that only watches, and ending it. */

import { api } from "../net/api.js";
import { byId, fill, find, slot } from "../ui/dom.js";
import { messageOf } from "../ui/forms.js";
import { gettext } from "../ui/language.js";
import { toast } from "../ui/toast.js";

/** @param {string} code The room's. */
export function mountScreenLink(code) {
  const dialog = find("#screen-link", HTMLDialogElement);

  async function offer() {
    const screen = await api("POST", `/rooms/${code}/screen`);
    // Capitals take more presses on a remote control.
    const path = `/tv/${screen.code.toLowerCase()}`;
    const url = dialog.dataset.site + path;
    fill(dialog, { address: url.replace(/^\w+:\/\//, "") });
    slot(dialog, "open").setAttribute("href", path);
    slot(dialog, "copy").dataset.copy = url;
    slot(dialog, "share").dataset.url = url;
    if (!dialog.open) dialog.showModal();
  }

  async function end() {
    await api("POST", `/rooms/${code}/no-screen`);
    toast(gettext("That link no longer works."));
  }

  /** @param {unknown} error */
  const explain = (error) => toast(messageOf(error));
  byId("show-on-screen").onclick = () => offer().catch(explain);
  slot(dialog, "end").onclick = () => end().catch(explain);
}
