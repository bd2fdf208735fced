/** A short message at the foot of the screen, which screen readers speak too. */

const SHOWN_MS = 4000;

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
  timer = window.setTimeout(() => region.replaceChildren(), SHOWN_MS);
}
