/** A short message at the edge of the screen, which screen readers speak too. */

const SHOWN_MS = 4000;
const MS_A_LETTER = 80;

// A live region is only spoken if it was in the page before its text changed.
const region = document.createElement("p");
region.className = "toast";
region.setAttribute("role", "status");
document.body.append(region);

let timer = 0;

/** @param {string} text */
export function toast(text) {
  // An open modal dialog covers everything outside itself.
  (document.querySelector("dialog:modal") ?? document.body).append(region);
  region.textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(dismissToast, Math.max(SHOWN_MS, text.length * MS_A_LETTER));
}

export function dismissToast() {
  region.replaceChildren();
}
