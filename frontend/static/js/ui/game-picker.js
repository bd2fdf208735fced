/** A choice of game and size. To its form it is one field, `variant`, which alone reports changes. */

import { recall, remember } from "../net/storage.js";
import { find } from "./dom.js";

export class GamePicker extends HTMLElement {
  /** For each game, the slug of each of its sizes. @type {Record<string, Record<string, string>>} */
  #slugs = JSON.parse(this.dataset.slugs ?? "{}");
  #field = find("[name=variant]", HTMLInputElement, this);
  /** The size last asked for. It is kept while a game without that size is chosen. */
  #size = this.#control("size").value;

  connectedCallback() {
    this.#show(this.game);
    this.addEventListener("change", (event) => {
      if (event.target === this.#field) return;
      event.stopPropagation();
      if (event.target instanceof HTMLInputElement && event.target.name === "size")
        this.#size = event.target.value;
      this.#show(this.game);
      this.#field.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }

  /** The slug of the chosen game at its full size. */
  get game() {
    return this.#control("game").value;
  }

  /** The slug of the chosen game at the chosen size. */
  get value() {
    return this.#field.value;
  }

  set value(slug) {
    if (slug === this.value) return;
    for (const [game, sizes] of Object.entries(this.#slugs))
      for (const size of Object.keys(sizes)) if (sizes[size] === slug) this.#choose(game, size);
  }

  /** @param {string} slug @returns {string} */
  nameOf(slug) {
    return JSON.parse(this.dataset.names ?? "{}")[slug];
  }

  /** Makes this the choice that the player's next race starts with. */
  rememberChoice() {
    remember("game", { game: this.game, size: this.#size });
  }

  recallChoice() {
    const last = recall("game");
    if (last) this.#choose(last.game, last.size);
  }

  /** A game that is not on offer is ignored. @param {string} game @param {string} size */
  #choose(game, size) {
    if (!this.#slugs[game]) return;
    this.#size = size;
    this.#control("game").value = game;
    this.querySelector("details:has(:checked)")?.setAttribute("open", "");
    this.#show(game);
  }

  /** @param {string} game */
  #show(game) {
    const sizes = this.#slugs[game];
    this.#field.value = sizes[this.#size] ?? game;
    for (const radio of this.querySelectorAll("input")) {
      if (radio.name !== "size") continue;
      radio.disabled = !sizes[radio.value];
      radio.checked = sizes[radio.value] === this.value;
    }
  }

  /** @param {string} name @returns {{value: string}} A list, or a group of radio buttons. */
  #control(name) {
    return /** @type {RadioNodeList} */ (this.#field.form?.elements.namedItem(name));
  }
}

customElements.define("game-picker", GamePicker);
