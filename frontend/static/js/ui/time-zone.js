/** The server words dates in this device's time zone, which it reads from a cookie. */

import { setCookie } from "./cookies.js";
import { refreshParts } from "./live-parts.js";

/** Sets the cookie, and corrects a page that was written without it, as on a first visit. */
export function useOwnTimeZone() {
  const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
  setCookie("zone", timeZone);
  const writtenFor = document.documentElement.dataset.zone;
  if (writtenFor !== timeZone && document.querySelector("[data-live]")) refreshParts();
}
