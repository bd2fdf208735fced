/** Words on the practice's table, for what a mark alone would leave to a guess. */

/** @import { Rules } from "../rules/load.js" */
/** @import { Board } from "../table/board.js" */

import { build } from "../table/dom.js";
import { CARD_HEIGHT } from "../table/fan.js";
import { find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";

/** One sign shows at a time. A sign on a card is part of it, so pressing the sign presses the card. */
export class Signs {
  #sign = build(`<div class="practice-sign" aria-hidden="true"><b></b></div>`);
  #board;
  /** Fits the sign to where the piles now lie. */
  #fit = () => {};

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    new ResizeObserver(() => this.#fit()).observe(board.element);
  }

  clear() {
    this.#sign.remove();
  }

  /** @param {Rules} rules */
  home(rules) {
    const { piles, element } = this.#board;
    const homes = [...piles.values()].filter(({ name }) => rules.piles[name].role === "foundation");
    // Translators: Labels a frame around the foundations, to show what "home" means. Keep it short.
    this.#put("home", gettext("Home: the foundations"), element, () => {
      const places = homes.map(({ place }) => place);
      const left = Math.min(...places.map(({ x }) => x));
      const top = Math.min(...places.map(({ y }) => y));
      Object.assign(this.#sign.style, {
        left: `${left}px`,
        top: `${top}px`,
        width: `${Math.max(...places.map(({ x, width }) => x + width)) - left}px`,
        height: `${Math.max(...places.map(({ y, width }) => y + width * CARD_HEIGHT)) - top}px`,
      });
    });
  }

  /** @param {string} pile @param {number} depth How many cards lie from this one to the top. */
  tapBuried(pile, depth) {
    this.#putOnCard("tap", gettext("Tap here"), pile, depth);
  }

  /** @param {string} pile */
  hold(pile) {
    this.#putOnCard("hold", gettext("Press here for one second"), pile, 1);
  }

  tapTable() {
    this.#put("table", gettext("Tap here"), this.#board.element);
  }

  /** @param {string} kind @param {string} words @param {string} name @param {number} depth */
  #putOnCard(kind, words, name, depth) {
    const pile = this.#board.pile(name);
    this.#put(kind, words, pile.sprites[pile.sprites.length - depth].element, () => {
      // The words run towards the middle of the table, so that its edge cuts none off.
      const onLeft = pile.place.x < this.#board.element.clientWidth / 2;
      this.#sign.style.justifyContent = onLeft ? "start" : "end";
    });
  }

  /** @param {string} kind @param {string} words @param {Element} parent */
  #put(kind, words, parent, fit = () => {}) {
    this.#sign.style.cssText = "";
    this.#sign.dataset.sign = kind;
    find("b", HTMLElement, this.#sign).textContent = words;
    parent.append(this.#sign);
    this.#fit = fit;
    fit();
  }
}
