/** Shows race night's time for each member while it is picked. The server knows their zones. */

import { find } from "./dom.js";

/** @param {HTMLFormElement} form */
export function showNightTimes(form) {
  const list = find("[data-times-from]", HTMLElement, form);
  let asking = new AbortController();

  async function update() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    const { weekday, at } = Object.fromEntries(new FormData(form));
    const query = new URLSearchParams({ weekday: `${weekday}`, at: `${at}` });
    // After a failure, or with the time left blank, no list is better than that of another time.
    const html = await fetch(`${list.dataset.timesFrom}?${query}`, { signal })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (signal.aborted) return;
    const { body } = new DOMParser().parseFromString(html, "text/html");
    if (body.innerHTML !== list.innerHTML) list.replaceChildren(...body.childNodes);
  }

  form.addEventListener("input", update);
  document.addEventListener("parts-swapped", update);
  // Not at once, as Back puts the fields' values back only by then.
  window.addEventListener("pageshow", update);
}
