/** The server words dates in this device's time zone, which it reads from a cookie. */

import { setCookie } from "./cookies.js";
import { refreshParts } from "./live-parts.js";

/** Sets the cookie, and corrects a page that was written without it, as on a first visit. */
export function useOwnTimeZone() {
  const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
  setCookie("zone", timeZone);
  const writtenFor = document.documentElement.dataset.zone;
  if (writtenFor !== timeZone && document.querySelector("[data-live]") && !suitsOwnDate())
    refreshParts();
}

/** A page that shows no time of day says so, and is right wherever it is the same date. */
function suitsOwnDate() {
  const mark = document.querySelector("[data-for-any-zone-on]");
  if (!(mark instanceof HTMLElement)) return false;
  const { now, forAnyZoneOn } = mark.dataset;
  return new Date(Number(now)).toDateString() === new Date(`${forAnyZoneOn}T12:00`).toDateString();
}
