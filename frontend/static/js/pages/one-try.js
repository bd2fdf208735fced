/** The page of a daily or a challenge: its start button, its countdown and its live standings. */

import { byId } from "../ui/dom.js";
import { keepFresh } from "../ui/live-parts.js";
import { formatClock } from "../ui/words.js";
import "./posting.js";

const REFRESH_MS = 10_000;

/** The time left comes from the server, since the device's clock may be wrong. */
function countdownEnd() {
  const ms = document.getElementById("time-left")?.dataset.ms;
  return ms ? Date.now() + Number(ms) : Number.POSITIVE_INFINITY;
}

let endsAt = countdownEnd();

function tick() {
  const left = Math.max(endsAt - Date.now(), 0);
  if (Number.isFinite(left)) byId("time-left").textContent = formatClock(left);
  if (!left) refresh();
}

const refresh = keepFresh(REFRESH_MS);
document.addEventListener("parts-swapped", () => {
  endsAt = countdownEnd();
});
setInterval(tick, 1000);
