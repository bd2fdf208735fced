/**
 * Nobody can scroll a television, so its stylesheet sizes a line by how long it is.
 * @param {HTMLElement} line
 */
export function fit(line) {
  line.style.setProperty("--letters", String(line.textContent?.length || 1));
}
