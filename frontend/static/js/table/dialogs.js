/** The table's dialogs: the menu with the preferences, the keys, all the rivals, and "are you sure?". */

/** @import { Preference } from "./preferences.js" */

import { find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { build, icon } from "./dom.js";
import { KEYS_MARKUP, RESCUE, TIPS_MARKUP } from "./help.js";
import { lookChoosers } from "./looks.js";
import { PREFERENCE_LABELS, preferences, setPreference } from "./preferences.js";

/** @param {HTMLElement} parent @param {string} title @param {string} body Our own markup. */
export function addDialog(parent, title, body) {
  const dialog = /** @type {HTMLDialogElement} */ (
    build(`<dialog class="play-dialog" aria-label="${title}"><div class="stack">
      <div class="row spread"><h2>${title}</h2>
      <button type="button" class="button quiet square" data-close aria-label="${gettext("Close")}">${icon("close")}</button></div>
      ${body}</div></dialog>`)
  );
  parent.append(dialog);
  return dialog;
}

/** @param {HTMLElement} parent */
export function addMenu(parent) {
  const boxes = Object.entries(PREFERENCE_LABELS).map(
    ([name, label]) =>
      `<label class="check"><input type="checkbox" name="${name}"> ${label}</label>`,
  );
  const menu = addDialog(
    parent,
    gettext("Menu"),
    `<div class="play-about stack"></div>
    <div class="row">
      <a class="button small" data-rules target="_blank">${gettext("Rules")}</a>
      <button type="button" class="button small" data-action="keys" data-close>${gettext("Keys")}</button>
      <a class="button small" href="/">${gettext("Home page")}</a>
      <button type="button" class="button small danger" data-action="resign" data-close>${gettext("Give up")}</button>
    </div>
    <div class="play-rescue">
      <button type="button" class="button small" data-action="rescue" data-close>${gettext("Rescue")}</button>
      <p>${RESCUE}</p>
    </div>
    ${TIPS_MARKUP}
    <fieldset class="play-preferences"><legend>${gettext("Preferences")}</legend>${boxes.join("")}</fieldset>`,
  );
  for (const box of menu.querySelectorAll("input")) {
    const name = /** @type {Preference} */ (box.name);
    box.checked = preferences[name];
    box.addEventListener("change", () => setPreference(name, box.checked));
  }
  find("legend", HTMLElement, menu).after(...lookChoosers(parent));
  return menu;
}

/** @param {HTMLElement} parent */
export function addKeysSheet(parent) {
  return addDialog(parent, gettext("Keys"), KEYS_MARKUP);
}

/**
 * @param {HTMLElement} parent @param {string} verb @param {string} consequence
 * @param {() => void} action Runs if the player confirms.
 */
export function addConfirmation(parent, verb, consequence, action) {
  const dialog = addDialog(
    parent,
    verb,
    `<p>${consequence}</p><div class="row dialog-actions">
      <button type="button" class="button" data-close autofocus>${gettext("Keep playing")}</button>
      <button type="button" class="button primary" data-close>${verb}</button></div>`,
  );
  find(".primary", HTMLElement, dialog).addEventListener("click", action);
  return dialog;
}
