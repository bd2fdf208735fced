/** Keeps the screen on during a race night, where the browser allows it. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  // Plain HTTP has no wake lock, and a low battery refuses one.
  lock =
    wanted && !document.hidden
      ? navigator.wakeLock?.request("screen").catch(() => undefined)
      : undefined;
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);
