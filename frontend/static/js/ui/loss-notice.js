/** Says that moves were not saved. It stays until it is dismissed, whatever the page shows next. */

import { sentences } from "./joining.js";
import { gettext } from "./language.js";

/** @returns {string} The notice's words, now taken off the page, or "" if there was none. */
export function takeLossNotice() {
  const notice = document.querySelector(".loss-notice");
  notice?.remove();
  return notice?.querySelector("p")?.textContent ?? "";
}

/** @param {string} words */
export function showLossNotice(words) {
  const earlier = takeLossNotice();
  const notice = document.createElement("div");
  notice.className = "loss-notice paper";
  notice.setAttribute("role", "alert");
  notice.innerHTML = `<p></p><button type="button" class="button small"></button>`;
  notice.children[0].textContent = earlier.includes(words) ? earlier : sentences([earlier, words]);
  notice.children[1].textContent = gettext("OK");
  notice.children[1].addEventListener("click", takeLossNotice);
  document.querySelector("main")?.append(notice);
}
