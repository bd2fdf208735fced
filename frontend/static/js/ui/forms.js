/** Forms whose buttons call the API. */

import { find } from "./dom.js";

/**
 * Runs the action once at a time, and shows its failure in the form's `.error-text`.
 * @param {HTMLFormElement} form
 * @param {(pressed: string, fields: FormData) => Promise<void>} action Given the button's value.
 */
export function onSubmit(form, action) {
  const problem = find(".error-text", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = event.submitter;
    if (!(button instanceof HTMLButtonElement) || form.querySelector("[aria-busy]")) return;
    problem.textContent = "";
    button.setAttribute("aria-busy", "true");
    try {
      await action(button.value, new FormData(form));
    } catch (error) {
      problem.textContent = messageOf(error);
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
