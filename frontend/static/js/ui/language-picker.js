import { api, csrfToken } from "../net/api.js";
import { LOCALE } from "./language.js";
import { toast } from "./toast.js";

/** The server keeps the choice, for this browser and for the player's other devices. */
export function changeLanguageOnRequest() {
  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLSelectElement && "languagePicker" in target.dataset)) return;
    try {
      // The big screen sets no cookie until it is asked to.
      if (!csrfToken()) await api("GET", "/me");
      await api("PUT", "/me/language", { language: target.value });
      location.reload();
    } catch (error) {
      target.value = LOCALE;
      toast(/** @type {Error} */ (error).message);
    }
  });
}
