/** The menus of links work without this; it only closes them as menus are expected to close. */

/** @returns {HTMLDetailsElement | null} */
function openPicker() {
  return document.querySelector("details.picker[open]");
}

export function closePickersOnRequest() {
  document.addEventListener("click", (event) => {
    const picker = openPicker();
    if (picker && !event.composedPath().includes(picker)) picker.open = false;
  });

  document.addEventListener("keydown", ({ key }) => {
    const picker = openPicker();
    if (!picker || key !== "Escape") return;
    picker.open = false;
    picker.querySelector("summary")?.focus();
  });
}
