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
