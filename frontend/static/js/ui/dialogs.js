/** Asking with a dialog, and closing one. */

/**
 * Asks before something that cannot be undone.
 * @param {HTMLDialogElement} dialog Its form's button with the value "yes" agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

const DOUBLE_TAP_MS = 600;

/**
 * Ignores the second half of a double tap.
 * @template T
 * @param {(value: T) => unknown} action
 * @returns {(value: T) => void}
 */
export function oncePerTap(action) {
  let doneAt = -Infinity;
  return (value) => {
    if (performance.now() - doneAt < DOUBLE_TAP_MS) return;
    doneAt = performance.now();
    action(value);
  };
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

/** Closes any dialog at a press on its backdrop, or on anything in it that is `data-close`. */
export function closeDialogsOnRequest() {
  // A drag that only ends outside, as when selecting text, is no press on the backdrop.
  let beganOnBackdrop = false;
  // Nor is the second half of a double tap on the button that opened it.
  let clickedAt = -Infinity;
  /** @param {MouseEvent} event */
  const closeAtBackdrop = (event) => {
    if (beganOnBackdrop && isOnBackdrop(event))
      /** @type {HTMLDialogElement} */ (event.target).close();
  };
  document.addEventListener("pointerdown", (event) => {
    beganOnBackdrop = isOnBackdrop(event) && event.timeStamp - clickedAt > DOUBLE_TAP_MS;
    // iOS makes a click of a tap only on an element that listens for one itself.
    if (event.target instanceof HTMLDialogElement) event.target.onclick = closeAtBackdrop;
  });
  // Before the button's own action, which may open another dialog.
  document.addEventListener(
    "click",
    ({ target, timeStamp }) => {
      if (!(target instanceof HTMLDialogElement)) clickedAt = timeStamp;
      if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
    },
    { capture: true },
  );
}
