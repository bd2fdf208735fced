/** The host's settings. Each change goes to the server, and the form shows what the room holds. */

/** @import { Room, Visit } from "./state.js" */
import { find } from "../ui/dom.js";

/** @param {Visit} visit */
export function mountSettings({ send }) {
  const form = find("#settings", HTMLFormElement);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.reportValidity()) send({ type: "settings", [field.name]: settingIn(field) });
  });

  /** @param {Room} room */
  return (room) => {
    for (const [name, value] of Object.entries(room.settings)) {
      const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
      const beingTyped = field.type === "number" && field === document.activeElement;
      if (typeof value === "boolean") field.checked = value;
      else if (!beingTyped && field.value !== String(value)) field.value = String(value);
    }
  };
}

/** @param {HTMLInputElement} field */
function settingIn(field) {
  if (field.type === "checkbox") return field.checked;
  return field.type === "number" ? field.valueAsNumber : field.value;
}
