/** One card's element, and how it moves. */

import { isShown, WAITING } from "../rules/cards.js";
import { drawCard } from "./art.js";
import { preferences } from "./preferences.js";

const GLIDE = { duration: 160, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
/** In card widths. A tight fan shifts each of its cards by less at every move. */
const LEAST_GLIDE = 0.12;
const FLIP = { duration: 130, easing: "ease-out" };
const SHAKE = { duration: 280 };
/** A card that the server names sooner than this shows no spinner. */
const OVERDUE_MS = 200;

/** Later flights pass over earlier ones. */
let altitude = 10;

export class Sprite {
  element = document.createElement("div");
  face = "";
  /** Where it rests on the board, and its width: 0 until it is first placed. */
  at = { x: 0, y: 0, width: 0 };
  /** How far a drag has taken it from there. */
  #pulled = { x: 0, y: 0 };
  /** @type {Animation | null} */
  #flight = null;
  #transform = "";
  #overdueTimer = 0;
  /** @type {Record<string, boolean>} */
  #classes = {};

  constructor() {
    this.element.className = "card";
  }

  get flying() {
    return this.#flight !== null;
  }

  /** @param {string} face @param {boolean} animate */
  turnTo(face, animate) {
    if (face === this.face) return;
    const { element } = this;
    if (!this.face || isShown(face) || isShown(this.face)) {
      const art = drawCard(face);
      element.replaceChildren(art);
      if (animate && this.face) art.animate({ transform: ["scaleX(0.3)", "none"] }, FLIP);
    }
    if (isShown(face)) element.dataset.card = face;
    else delete element.dataset.card;
    element.classList.toggle("waiting", face === WAITING);
    element.classList.remove("overdue");
    clearTimeout(this.#overdueTimer);
    if (face === WAITING)
      this.#overdueTimer = setTimeout(() => element.classList.add("overdue"), OVERDUE_MS);
    this.face = face;
  }

  /** @param {Record<string, boolean>} classes Those that say how much of the card is in view. */
  showAs(classes) {
    for (const name in classes)
      if (classes[name] !== this.#classes[name]) this.element.classList.toggle(name, classes[name]);
    this.#classes = classes;
  }

  /**
   * @param {{x: number, y: number, width: number}} pile @param {{x: number, y: number}} offset
   * @param {"jump" | "slide" | "fly"} how A flight passes over other cards.
   */
  moveTo(pile, offset, how) {
    const from = this.at;
    this.at = { x: pile.x + offset.x, y: pile.y + offset.y, width: pile.width };
    const transform = `translate(${offset.x}px, ${offset.y}px)`;
    if (transform !== this.#transform) this.element.style.transform = transform;
    this.#transform = transform;
    const [x, y] = [from.x - this.at.x, from.y - this.at.y];
    if (how !== "jump" && from.width && Math.hypot(x, y) > LEAST_GLIDE * pile.width)
      this.#glide(x, y, from.width / pile.width, how === "fly");
  }

  /** Holds the card away from where it rests. @param {number} x @param {number} y */
  pull(x, y) {
    this.#flight?.finish();
    this.#pulled = { x, y };
    this.element.style.transform = `translate(${x}px, ${y}px) ${this.#transform}`;
  }

  /** Lets go where it is, so that the next `moveTo` glides from there. */
  release() {
    this.at = { ...this.at, x: this.at.x + this.#pulled.x, y: this.at.y + this.#pulled.y };
    this.#pulled = { x: 0, y: 0 };
    this.element.style.transform = this.#transform;
  }

  shake() {
    if (preferences.reducedMotion) return;
    const translate = [0, -0.09, 0.08, -0.05, 0.03, 0].map((em) => `${em}em`);
    this.element.animate({ translate }, { ...SHAKE, delay: this.#flight ? GLIDE.duration / 2 : 0 });
  }

  /** @param {number} x @param {number} y @param {number} scale @param {boolean} over */
  #glide(x, y, scale, over) {
    const { element } = this;
    this.#flight?.cancel();
    if (over) element.style.zIndex = String(++altitude);
    const start = `translate(${x}px, ${y}px) ${this.#transform} scale(${scale})`;
    const flight = element.animate({ transform: [start, this.#transform] }, GLIDE);
    this.#flight = flight;
    flight.onfinish = () => {
      if (this.#flight !== flight) return;
      this.#flight = null;
      element.style.zIndex = "";
    };
  }
}
