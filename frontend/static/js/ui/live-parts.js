/**
 * Keeping a server-written page up to date. A part that can change has `data-live` and an id, and
 * is swapped, which spares what is being typed elsewhere. When parts are not enough, the page's
 * `data-stage` changes, and it reloads.
 */

/** The answers that say that this page is no longer there for this reader. */
const GONE = [401, 403, 404, 410];

/** Fetches the page again, swaps in its live parts, and fires `parts-swapped` on the document. */
export async function refreshParts() {
  const response = await fetch(location.href).catch(() => null);
  if (!response || !(response.ok || GONE.includes(response.status))) return;
  const html = await response.text().catch(() => "");
  // A form that is at work is about to lead somewhere else.
  if (!html || document.querySelector("[aria-busy]")) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  if (!response.ok || response.redirected || stageOf(fresh) !== stageOf(document))
    return location.reload();
  document.title = fresh.title;
  for (const part of fresh.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(part.id);
    // Replacing what has the focus would lose a keyboard user's place.
    if (shown && !shown.isEqualNode(part) && !shown.querySelector(":focus-visible"))
      shown.replaceWith(part);
  }
  document.dispatchEvent(new Event("parts-swapped"));
}

/**
 * Refreshes the page now and then while it is in view.
 * @param {number} everyMs
 * @returns {() => void} Refreshes at once.
 */
export function keepFresh(everyMs) {
  function refresh() {
    if (!document.hidden) refreshParts();
  }

  setInterval(refresh, everyMs);
  document.addEventListener("visibilitychange", refresh);
  return refresh;
}

/** @param {Document} page */
function stageOf(page) {
  return page.querySelector("[data-stage]")?.getAttribute("data-stage");
}
