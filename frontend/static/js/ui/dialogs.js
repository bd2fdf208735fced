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

/** @param {MouseEvent} event @param {DOMRect} box */
const isOutside = ({ clientX, clientY }, { left, right, top, bottom }) =>
  clientX < left || clientX > right || clientY < top || clientY > bottom;

/** @param {MouseEvent} event */
const isOnBackdrop = (event) =>
  event.target instanceof HTMLDialogElement &&
  isOutside(event, event.target.getBoundingClientRect());

/** Closes any dialog at a press on its backdrop, or on anything in it that is `data-close`. */
export function closeDialogsOnRequest() {
  // A drag that only ends outside, as when selecting text, is no press on the backdrop.
  let beganOnBackdrop = false;
  // Nor is the second half of a double tap, or another tap, however late, where its button lies.
  let clickedAt = -Infinity;
  /** @type {DOMRect | undefined} */
  let button;
  /** @param {MouseEvent} event */
  const closeAtBackdrop = (event) => {
    if (beganOnBackdrop && isOnBackdrop(event))
      /** @type {HTMLDialogElement} */ (event.target).close();
  };
  document.addEventListener("pointerdown", (event) => {
    const again =
      event.timeStamp - clickedAt <= DOUBLE_TAP_MS || (button && !isOutside(event, button));
    beganOnBackdrop = isOnBackdrop(event) && !again;
    // iOS makes a click of a tap only on an element that listens for one itself.
    if (event.target instanceof HTMLDialogElement) event.target.onclick = closeAtBackdrop;
  });
  // Before the button's own action, which may open another dialog.
  document.addEventListener(
    "click",
    ({ target, timeStamp }) => {
      if (!(target instanceof Element) || target instanceof HTMLDialogElement) return;
      clickedAt = timeStamp;
      button = target.closest("button, a")?.getBoundingClientRect();
      target.closest("[data-close]")?.closest("dialog")?.close();
    },
    { capture: true },
  );
}
