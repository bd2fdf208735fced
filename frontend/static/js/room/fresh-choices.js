/** News of the room that was sent before a choice reached the server must not undo that choice. */

const ANSWER_MS = 3000;

/**
 * @param {() => void} render Shows what the room holds, in case a choice was refused or lost.
 * @returns {(control: Element) => boolean} Whether the player has only just changed it.
 */
export function watchChoices(render) {
  /** @type {Set<EventTarget | null>} */
  const changed = new Set();
  let timer = 0;
  /** @param {Event} event */
  function note({ target }) {
    changed.add(target);
    clearTimeout(timer);
    timer = setTimeout(() => {
      changed.clear();
      render();
    }, ANSWER_MS);
  }
  document.addEventListener("change", note, { capture: true });
  return (control) => changed.has(control);
}
