/** Copying and sharing. Pages need no script for it: see `mountShareButtons`. */

import { gettext } from "./language.js";
import { toast } from "./toast.js";

/**
 * Copies by the old command, because a home network's plain HTTP has no clipboard API.
 * Call it while handling a press.
 * @param {string} text
 */
export function copy(text, done = gettext("Copied. Paste it into your chat.")) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  field.className = "visually-hidden";
  field.style.position = "fixed";
  field.readOnly = true;
  field.value = text;
  (document.querySelector("dialog:modal") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (copied) toast(done);
  else window.prompt(gettext("Copy this:"), text);
}

/**
 * Opens the device's share sheet, or copies where there is none.
 * @param {{text?: string, url?: string}} message
 */
export async function share(message) {
  const plain = [message.text, message.url].filter(Boolean).join("\n");
  if (!navigator.share) return copy(plain);
  try {
    await navigator.share(message);
  } catch (error) {
    const dismissed = error instanceof DOMException && error.name === "AbortError";
    if (!dismissed) copy(plain);
  }
}

/** Makes `<button data-copy="text">` and `<button data-share="text" data-url="…">` work. */
export function mountShareButtons() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-copy], [data-share]");
    if (!(button instanceof HTMLElement)) return;
    const { copy: copied, share: text, url, done } = button.dataset;
    if (copied === undefined) share({ text, url });
    else copy(copied, done);
  });
}
