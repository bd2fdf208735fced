/** The link that lets friends in. A club's can be renewed at any time, so it is checked when used. */

import { byId, find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { copy, share } from "../ui/share.js";
import { toast } from "../ui/toast.js";

const CHECK_MS = 10_000;

/**
 * @param {string} code
 * @returns {() => Promise<boolean>} Fetches the invitation again, and says whether it could.
 */
export function mountInvitation(code) {
  const panel = byId("invite");
  const qr = find("#qr", HTMLDialogElement);
  const link = () => panel.querySelector("input")?.value;
  const isClubs = () => Boolean(panel.querySelector("[data-renewable]"));

  async function refresh() {
    const response = await fetch(`/r/${code}/invitation`).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    if (!html) return false;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    if (fresh.querySelector("input")?.value !== link()) {
      for (const part of [panel, qr]) {
        part.replaceChildren(...find(`#${part.id}`, HTMLElement, fresh).childNodes);
      }
    }
    return true;
  }

  panel.addEventListener("click", async (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    event.stopPropagation(); // The site's own handler would take the link as it was.
    if (isClubs() && !(await refresh()))
      return toast(gettext("The link could not be checked. Try again."));
    const url = link();
    if (!url) return;
    if (button.id === "show-qr") qr.showModal();
    else if (button.dataset.share) share({ text: button.dataset.share, url });
    else copy(url);
  });

  // The link can also be read from the screen, or scanned there.
  const check = () => isClubs() && !document.hidden && panel.offsetParent && refresh();
  setInterval(check, CHECK_MS);
  window.addEventListener("focus", check);
  return refresh;
}
