/** The player's preferences, remembered in this browser. */

import { recall, remember } from "../net/storage.js";
import { gettext } from "../ui/language.js";

const KEY = "table-preferences";

export const PREFERENCE_LABELS = {
  sounds: gettext("Sounds"),
  largePrint: gettext("Large-print cards"),
  fourColours: gettext("Four-colour deck"),
  leftHanded: gettext("Left-handed layout"),
  reducedMotion: gettext("Reduced motion"),
  tapPlays: gettext("One tap plays a card that has only one move"),
  clickPlays: gettext("One mouse click plays a card that has only one move"),
  shortcuts: gettext("Play with letter and number keys"),
};

/** @typedef {keyof typeof PREFERENCE_LABELS} Preference */

/** @type {Record<Preference, boolean>} */
export const preferences = {
  sounds: true,
  largePrint: false,
  fourColours: false,
  leftHanded: false,
  reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  tapPlays: true,
  clickPlays: false,
  shortcuts: true,
  ...recall(KEY),
};

/** Dispatches "change". */
export const preferenceChanges = new EventTarget();

/** @param {Preference} name @param {boolean} value */
export function setPreference(name, value) {
  preferences[name] = value;
  // Only what was chosen is kept, so that the rest still follows the device.
  remember(KEY, { ...recall(KEY), [name]: value });
  markPage();
  preferenceChanges.dispatchEvent(new Event("change"));
}

function markPage() {
  const { classList } = document.documentElement;
  classList.toggle("large-print", preferences.largePrint);
  classList.toggle("four-colours", preferences.fourColours);
  classList.toggle("left-handed", preferences.leftHanded);
  classList.toggle("reduced-motion", preferences.reducedMotion);
}

markPage();
