/** Everything around the board: clock, count, rivals, buttons and messages. */

import { find } from "../ui/dom.js";
import { GAP } from "../ui/joining.js";
import { gettext, pgettext } from "../ui/language.js";
import { afterPaint, build, icon, setText } from "./dom.js";
import { RESCUE } from "./help.js";

const MESSAGE_MS = 2600;
const SPOKEN_LINES = 8;

const TOOLS = {
  menu: gettext("Menu"),
  // Translators: A small button under the cards. Keep each word under 11 letters.
  hint: gettext("Hint"),
  // Translators: A small button under the cards. Keep each word under 11 letters.
  pause: gettext("Pause"),
  // Translators: A small button under the cards. Keep each word under 11 letters.
  deal: gettext("New deal"),
  // Translators: A small button under the cards. Keep each word under 11 letters.
  resign: gettext("Give up"),
  // Translators: A small button that takes back every move. Keep each word under 11 letters.
  restart: gettext("Restart"),
  // Translators: A small button that takes back one move. Keep each word under 11 letters.
  undo: gettext("Undo"),
  // Translators: A button that sends all the remaining cards home. Keep it under 9 letters.
  finish: pgettext("button", "Finish"),
};

/** @param {Exclude<keyof typeof TOOLS, "finish">} action */
const tool = (action) =>
  `<button type="button" class="play-tool" data-action="${action}">${icon(action)}<span>${TOOLS[action]}</span></button>`;

const MARKUP = `<div class="play" data-state="loading">
  <div class="play-grid">
    <div class="play-score">
      <p class="play-title"><b></b> <span><small></small> <em></em></span></p>
      <p class="play-clock"><span class="visually-hidden">${gettext("Time")} </span><b>0:00</b><small></small></p>
      <p class="play-banked"><b aria-hidden="true"></b><small aria-hidden="true"></small><span class="visually-hidden"></span></p>
    </div>
    <div class="play-rivals" hidden><ul aria-label="${gettext("Rivals")}"></ul><button type="button" data-action="rivals" hidden></button></div>
    <p class="play-link" role="status"></p>
    <div class="play-felt">
      <div class="play-board"></div>
      <p class="play-waiting">${gettext("Shuffling…")}</p>
      <div class="play-paused"><h2>${gettext("Paused")}</h2><p></p><button type="button" class="button primary large" data-action="pause">${gettext("Resume")}</button></div>
      <div class="play-prompts"><p class="play-message" aria-hidden="true"></p></div>
    </div>
    <div class="play-stuck paper" hidden>
      <p><b></b></p>
      <button type="button" class="button small" data-action="undo">${TOOLS.undo}</button>
      <button type="button" class="button small" data-action="rescue">${gettext("Rescue")}</button>
      <button type="button" class="button small" data-action="resign">${TOOLS.resign}</button>
      <button type="button" class="button small quiet square" data-action="dismiss" aria-label="${gettext("Keep playing")}">${icon("close")}</button>
      <small>${RESCUE}</small>
    </div>
    <div class="play-hint paper" hidden><b></b><a target="_blank"></a><p><span></span>${GAP}<em></em></p></div>
    <div class="play-tools">
      ${tool("menu")}${tool("hint")}${tool("pause")}${tool("deal")}${tool("resign")}${tool("restart")}
      <button type="button" class="play-tool play-finish" data-action="finish" hidden>${TOOLS.finish}</button>
      ${tool("undo")}
    </div>
  </div>
  <div class="play-speech visually-hidden" role="log"></div>
</div>`;

export class Surface {
  element = build(MARKUP);
  /** The clock, the count and the place, to be read out on request. */
  summary = "";
  #messageTimer = 0;
  /** @type {Map<string, {shown: boolean, enabled: boolean}>} */
  #offered = new Map();
  /** @type {Record<string, HTMLElement>} */
  #parts = {};

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.replaceChildren(this.element);
  }

  /** @param {string} name Such as "clock b" for `.play-clock b`. */
  part(name) {
    this.#parts[name] ??= find(`.play-${name}`, HTMLElement, this.element);
    return this.#parts[name];
  }

  /** @param {Record<string, string>} texts By part. */
  write(texts) {
    for (const [name, text] of Object.entries(texts)) setText(this.part(name), text);
  }

  /**
   * Shows or hides the buttons of an action, and greys them out. A grey button keeps its focus.
   * @param {string} action @param {boolean} shown @param {boolean} [enabled]
   */
  offer(action, shown, enabled = true) {
    const before = this.#offered.get(action);
    if (before?.shown === shown && before.enabled === enabled) return;
    this.#offered.set(action, { shown, enabled });
    for (const button of this.element.querySelectorAll(`[data-action="${action}"]`)) {
      button.toggleAttribute("hidden", !shown);
      button.ariaDisabled = String(!enabled);
    }
  }

  /** @param {string} action */
  offers(action) {
    return Boolean(
      this.element.querySelector(`[data-action="${action}"]:not([hidden], [aria-disabled="true"])`),
    );
  }

  /** For screen readers alone. @param {string} text */
  announce(text) {
    afterPaint(() => {
      const log = this.part("speech");
      log.appendChild(document.createElement("p")).textContent = text;
      if (log.children.length > SPOKEN_LINES) log.firstElementChild?.remove();
    });
  }

  /**
   * Shows a few words for a moment, and announces them.
   * @param {string} text Empty to clear. @param {string} [spoken] If a listener needs other words.
   */
  say(text, spoken = text) {
    clearTimeout(this.#messageTimer);
    this.write({ message: text });
    if (!text) return;
    this.announce(spoken);
    this.#messageTimer = setTimeout(() => this.say(""), MESSAGE_MS + 30 * text.length);
  }
}
