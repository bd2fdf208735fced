/** The page of a daily or a challenge: its start button, its countdown and its live standings. */

import { byId } from "../ui/dom.js";
import { keepFresh } from "../ui/live-parts.js";
import { formatClock } from "../ui/words.js";
import "./posting.js";

const REFRESH_MS = 10_000;

/** The time comes from the server, since the device's clock may be wrong. */
function countdownEnd() {
  const now = Number(document.getElementById("time-left")?.dataset.now);
  if (!now) return Number.POSITIVE_INFINITY;
  const midnight = new Date(now).setHours(24, 0, 0, 0);
  return Date.now() + midnight - now;
}

let endsAt = countdownEnd();

function showTimeLeft() {
  const left = Math.max(endsAt - Date.now(), 0);
  if (Number.isFinite(left)) byId("time-left").textContent = formatClock(left);
}

function tick() {
  showTimeLeft();
  if (Date.now() >= endsAt) refresh();
}

const refresh = keepFresh(REFRESH_MS);
document.addEventListener("parts-swapped", () => {
  endsAt = countdownEnd();
  showTimeLeft();
});
showTimeLeft();
setInterval(tick, 1000);
