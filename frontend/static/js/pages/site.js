/** What every page has. */

import { mountShareButtons } from "../ui/share.js";
import { mountThemeToggle } from "../ui/theme.js";

document.querySelectorAll("[data-theme-toggle]").forEach(mountThemeToggle);
mountShareButtons();
