/** Draws piles of cards and glides them from one view to the next. It judges no move and takes no input. */

/** @import { Rules } from "../rules/load.js" */
/** @import { Piles } from "../rules/position.js" */
/** @import { Place } from "./layout.js" */

import { FACE_DOWN, isShown } from "../rules/cards.js";
import { WASTE } from "../rules/moves.js";
import { find } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { drawSlot } from "./art.js";
import { afterPaint, build } from "./dom.js";
import { CARD_HEIGHT, fanOut, spreadOut } from "./fan.js";
import { arrange } from "./layout.js";
import { preferenceChanges, preferences } from "./preferences.js";
import { Sprite } from "./sprite.js";
import { pileLabel, roleName } from "./words.js";

/**
 * @typedef {object} PileView
 * @property {string} name
 * @property {HTMLElement} element
 * @property {Sprite[]} sprites Bottom first.
 * @property {Place} place
 * @property {{x: number, y: number, width: number, height: number}} box What its cards cover.
 * @property {boolean} tight Whether some of its face-up cards are out of sight, or squeezed.
 */

/** Below this width a card shows one large pip. */
const SMALL_CARD = 68;
/** Of a squared pile, however many cards glide onto it at once. */
const MAX_DRAWN = 3;
/** When more cards than this arrive together, only the top one glides, as each costs a layer. */
const MAX_GLIDING = 4;
const UNSEEN_SIZE = 400;
/** Between a spread pile and the board's edge, in pixels. */
const EDGE = 4;

export class Board {
  /** @type {Map<string, PileView>} */
  piles = new Map();
  element = build(`<div class="board" role="group"></div>`);
  /** @type {string | null} */
  #spread = null;
  /** @type {Map<string, {element: Element}[]>} */
  #marked = new Map();
  /** @type {Map<string, PileView[]>} */
  #lit = new Map();
  #size = { width: 0, height: 0 };
  #dealt = false;
  #rules;
  #resizes = new ResizeObserver(() => this.#arrange());
  #rearrange = () => this.#arrange();

  /** @param {HTMLElement} parent The board fills it. @param {Rules} rules */
  constructor(parent, rules) {
    this.#rules = rules;
    this.element.ariaLabel = gettext("Card table");
    for (const [name, place] of arrange(rules, UNSEEN_SIZE, UNSEEN_SIZE, false)) {
      const pile = rules.piles[name];
      const element = build(
        `<div class="pile" role="img" data-pile="${name}" data-role="${pile.role}"><i class="pile-tag" data-count="" data-folded=""></i></div>`,
      );
      find(".pile-tag", HTMLElement, element).dataset.name = roleName(pile.role);
      element.prepend(drawSlot(pile, rules.redeals));
      if (pile.role === "foundation") element.dataset.builds = pile.steps[0] > 0 ? "up" : "down";
      this.element.append(element);
      this.piles.set(name, {
        name,
        element,
        sprites: [],
        place,
        box: { ...place, height: 0 },
        tight: false,
      });
    }
    parent.replaceChildren(this.element);
    this.#arrange();
    this.#resizes.observe(this.element);
    preferenceChanges.addEventListener("change", this.#rearrange);
  }

  destroy() {
    this.#resizes.disconnect();
    preferenceChanges.removeEventListener("change", this.#rearrange);
    this.element.remove();
  }

  /** @param {string} name */
  pile(name) {
    return /** @type {PileView} */ (this.piles.get(name));
  }

  /** The pile that an event happened in. @param {Event} event */
  pileAt({ target }) {
    const element = target instanceof Element ? target.closest("[data-pile]") : null;
    return this.piles.get(element?.getAttribute("data-pile") ?? "");
  }

  /** @param {Piles} view */
  show(view) {
    const animate = !preferences.reducedMotion;
    const first = !this.#dealt;
    this.#dealt = true;
    const changed = [...this.piles.values()].filter(
      ({ name, sprites }) =>
        first ||
        sprites.length !== view[name].length ||
        sprites.some(({ face }, depth) => face !== view[name][depth]),
    );
    const loose = changed.flatMap(({ name, sprites }) =>
      sprites.splice(staying(sprites, view[name])),
    );
    // Cards whose faces match claim their sprites first; turned cards take what is left.
    const arrivals = changed.map(({ name, sprites }) =>
      view[name].slice(sprites.length).map((face) => {
        const index = loose.findIndex((sprite) => sprite.face === face);
        return index < 0 ? null : loose.splice(index, 1)[0];
      }),
    );
    for (const [index, pile] of changed.entries()) {
      const stayed = pile.sprites.length;
      const arriving = arrivals[index].map((sprite) => sprite ?? loose.pop() ?? new Sprite());
      pile.sprites.push(...arriving);
      pile.element.append(...arriving.map((sprite) => sprite.element));
      for (const [depth, sprite] of pile.sprites.entries())
        sprite.turnTo(view[pile.name][depth], animate);
      this.#stack(pile, animate, stayed);
      if (first) this.#label(pile);
      else afterPaint(() => this.#label(pile));
    }
    for (const sprite of loose) sprite.element.remove();
    for (const [light, piles] of this.#lit) if (piles.length) this.light(light, piles);
  }

  /** Glides a pile's top cards back to where they rest. @param {string} name @param {number} count */
  settle(name, count) {
    const pile = this.pile(name);
    this.#stack(pile, !preferences.reducedMotion, pile.sprites.length - count);
  }

  get spreadPile() {
    return this.piles.get(this.#spread ?? "");
  }

  /** Opens out one tight pile over its neighbours, or none, and fires `spread`. @param {string | null} name */
  spread(name) {
    const before = this.#spread;
    this.#spread = name && (name === before || this.pile(name).tight) ? name : null;
    if (before === this.#spread) return;
    for (const changed of [before, this.#spread]) if (changed) this.settle(changed, 0);
    this.element.dispatchEvent(new Event("spread"));
  }

  /** Puts a class on these elements of the board and on no others. @param {string} mark @param {{element: Element}[]} marked */
  mark(mark, marked) {
    for (const { element } of this.#marked.get(mark) ?? []) element.classList.remove(mark);
    this.#marked.set(mark, [...marked]);
    for (const { element } of marked) element.classList.add(mark);
  }

  /** Marks these piles, and their top cards or else their slots. @param {string} light @param {PileView[]} piles */
  light(light, piles) {
    this.#lit.set(light, piles);
    this.mark(light, piles);
    this.mark(
      `${light}-top`,
      piles.map(
        ({ sprites, element }) =>
          sprites.at(-1) ?? { element: find(".pile-slot", SVGElement, element) },
      ),
    );
  }

  /** @param {PileView} pile */
  #label({ name, element, sprites }) {
    const faces = sprites.map(({ face }) => face);
    element.ariaLabel = pileLabel(this.#rules, name, faces);
    const count = name === WASTE ? sprites.length : faceDownIn(sprites);
    find(".pile-tag", HTMLElement, element).dataset.count = String(count || "");
  }

  #arrange() {
    // A hidden board has no size, and is arranged again when it gets one.
    const width = this.element.clientWidth || UNSEEN_SIZE;
    const height = this.element.clientHeight || UNSEEN_SIZE;
    this.#size = { width, height };
    for (const [name, place] of arrange(this.#rules, width, height, preferences.leftHanded)) {
      const pile = this.pile(name);
      pile.place = place;
      pile.element.style.fontSize = `${place.width}px`;
      pile.element.classList.toggle("small-cards", place.width < SMALL_CARD);
      this.#stack(pile, false, 0);
    }
  }

  /** @param {PileView} pile @param {boolean} animate @param {number} stayed Cards above these fly in. */
  #stack(pile, animate, stayed) {
    const { name, element, sprites, place } = pile;
    const faceDown = faceDownIn(sprites);
    const fan = fanOut(place, sprites.length, faceDown);
    pile.tight = fan.squeeze < 1 || fan.folded > 0;
    const spread = name === this.#spread && pile.tight;
    const { offsets, squeeze, folded } = spread
      ? spreadOut({ ...place, room: this.#size.height - 2 * EDGE }, sprites.length, faceDown)
      : fan;
    const fans = place.fans || spread;
    const width = (offsets.at(-1)?.x ?? 0) + place.width;
    const height = Math.max(0, ...offsets.map(({ y }) => y)) + place.width * CARD_HEIGHT;
    const x = spread ? Math.min(place.x, this.#size.width - width - EDGE) : place.x;
    const y = spread ? Math.min(place.y, Math.floor(this.#size.height - height - EDGE)) : place.y;

    pile.box = { x, y, width, height };
    Object.assign(element.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    // In steps, since a change redraws each of the pile's cards.
    element.style.setProperty("--squeeze", String(Math.round(squeeze * 20) / 20));
    element.classList.toggle("spread-out", spread);
    const tag = find(".pile-tag", HTMLElement, element);
    const foldedAway = fans && folded ? `+${folded}` : "";
    if (tag.dataset.folded !== foldedAway) tag.dataset.folded = foldedAway;
    element.classList.toggle("complete", sprites.length === this.#rules.piles[name].capacity);
    // A squared pile draws the cards on their way to it, those in view, and one for a drag to bare.
    const landed = sprites.findLastIndex(
      ({ flying }, index) => !flying && (!animate || index < stayed),
    );
    element.classList.toggle("covered", landed >= 0);
    const firstDrawn = fans
      ? 0
      : Math.max(landed - place.across, sprites.length - MAX_DRAWN - place.across + 1);
    for (const [index, sprite] of sprites.entries()) {
      const buried = index < firstDrawn;
      const overlaid = index < sprites.length - 1;
      sprite.showAs({
        buried,
        "edge-only": place.fans && index < Math.min(faceDown - 1, landed),
        folded: fans && folded > 0 && index < faceDown + folded,
        squeezed: overlaid && squeeze < 1,
        sideways: overlaid && !spread && place.across > 1,
      });
      const how = index < stayed ? "slide" : "fly";
      const glides = animate && !buried && sprites.length - stayed <= MAX_GLIDING;
      const leads = animate && index === sprites.length - 1;
      sprite.moveTo({ ...place, x, y }, offsets[index], glides || leads ? how : "jump");
    }
  }
}

/** @param {Sprite[]} sprites */
const faceDownIn = (sprites) => sprites.filter(({ face }) => face === FACE_DOWN).length;

/** How many of a pile's cards stay in it, though they may turn over. @param {Sprite[]} sprites @param {string[]} faces */
function staying(sprites, faces) {
  const index = sprites.findIndex(
    ({ face }, depth) =>
      depth >= faces.length ||
      (isShown(face) && faces[depth] !== face && faces[depth] !== FACE_DOWN),
  );
  return index < 0 ? sprites.length : index;
}
