/** What every page has. */

import { settleEndedGames } from "../net/unsaved.js";
import { closeDialogsOnRequest } from "../ui/dialogs.js";
import { guardPlainForms } from "../ui/forms.js";
import { changeLanguageOnRequest } from "../ui/language-picker.js";
import { closePickersOnRequest } from "../ui/pickers.js";
import { mountShareButtons } from "../ui/share.js";
import { mountThemeToggle } from "../ui/theme.js";
import { useOwnTimeZone } from "../ui/time-zone.js";

useOwnTimeZone();
document.querySelectorAll("[data-theme-toggle]").forEach(mountThemeToggle);
changeLanguageOnRequest();
mountShareButtons();
guardPlainForms();
closeDialogsOnRequest();
closePickersOnRequest();
settleEndedGames();
