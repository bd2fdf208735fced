/** The slim strip of rivals: the player's own place, between those just ahead and just behind. */

/** @import { EndedFrame, Ghost } from "../net/frames.js" */

import { find } from "../ui/dom.js";
import { sentences } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { headStartLabel, ordinal, percent } from "../ui/words.js";
import { build, setText } from "./dom.js";
import { cardsHome } from "./words.js";

/**
 * @typedef {object} Rival
 * @property {number | string} id
 * @property {string} label
 * @property {string | boolean | null} bot
 * @property {number} banked
 * @property {boolean} connected
 * @property {string | null} state
 * @property {number} [emblem]
 * @property {number} race_head_start In tenths.
 * @property {string} [remark] A word on a recorded run.
 * @property {boolean} [own] The player's earlier game, which takes no place from them.
 * @property {boolean} [sooner] Ahead if the counts are level.
 */

/** In pixels. A chip is as wide as the longest name needs, within these bounds. */
const CHIP = { least: 84, most: 150, count: 58, letter: 8 };
const PLACE_WIDTH = 76;
/** @type {Record<string, string | undefined>} */
const STATES = {
  cleared: gettext("Solved"),
  resigned: gettext("Gave up"),
  timed_out: gettext("Out of time"),
  offline: gettext("Offline"),
};

/** @param {number} place @param {number} count */
export const placeAmong = (place, count) =>
  // Translators: A place among the players, such as "2nd of 5". Keep it short.
  gettext("%(place)s of %(count)s", { place: ordinal(place), count });

/** @param {Ghost} ghost */
function remarkOn({ own, helped, paused }) {
  // Translators: Beside the player's own name, on a game that they played before. Keep it short.
  if (own) return gettext("Earlier");
  if (helped) return gettext("With help");
  return paused ? gettext("Paused") : "";
}

/** A head start, as short as a chip needs it. @param {Rival} rival */
const markOf = ({ race_head_start: tenths }) => (tenths ? `+${percent(tenths / 10)}` : "");

/** A recorded run as it stood at that time. @param {Ghost} ghost @param {number} ms @param {number} cards @returns {Rival} */
export function ghostAt(ghost, ms, cards) {
  const { id, name, bot, timeline, own, head_start } = ghost;
  const [, banked] = timeline.findLast(([at]) => at <= ms) ?? timeline[0] ?? [0, 0];
  return {
    id,
    label: name,
    bot,
    own,
    race_head_start: head_start,
    remark: remarkOn(ghost),
    banked,
    connected: true,
    state: banked === cards ? "cleared" : "playing",
  };
}

/** Recorded runs by their results, beside a game that is over. @param {Ghost[]} ghosts @param {EndedFrame} ended @param {number} cards @returns {Rival[]} */
export function ghostResults(ghosts, ended, cards) {
  return ghosts
    .toSorted((a, b) => a.time_ms - b.time_ms)
    .map((ghost) => ({
      ...ghostAt(ghost, Infinity, cards),
      banked: ghost.best,
      sooner: ghost.time_ms < ended.time_ms,
    }));
}

export class RivalsStrip {
  /** Leader first. @type {Rival[]} */
  #rivals = [];
  #mine = { banked: 0, cards: 1 };
  /** @type {string | undefined} */
  #finalStanding;
  #width = 0;
  #element;
  #fullList;

  /** @param {HTMLElement} element @param {HTMLElement} fullList In a dialog, for when there are too many. */
  constructor(element, fullList) {
    this.#element = element;
    this.#fullList = fullList;
    find("button", HTMLElement, element).addEventListener("click", () =>
      this.#fill(fullList, this.#rivals),
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width;
      this.#render();
    }).observe(element);
  }

  /** "2nd of 5", or nothing without rivals. */
  get standing() {
    const others = this.#rivals.filter(({ own }) => !own);
    const ahead = others.filter((rival) => this.#isAhead(rival)).length;
    const soFar = others.length ? placeAmong(ahead + 1, others.length + 1) : "";
    return this.#finalStanding ?? soFar;
  }

  /** @param {string} standing Shown from now on, in place of the strip's own count. */
  settle(standing) {
    this.#finalStanding = standing;
    this.#render();
  }

  /** @param {Rival[]} rivals */
  setRivals(rivals) {
    this.#rivals = rivals.toSorted((a, b) => b.banked - a.banked);
    this.#element.hidden = !rivals.length;
    this.#render();
  }

  /** @param {number} banked @param {number} cards */
  setMine(banked, cards) {
    if (banked === this.#mine.banked && cards === this.#mine.cards) return;
    this.#mine = { banked, cards };
    this.#render();
  }

  /** @param {Rival} rival */
  #isAhead({ banked, sooner = false }) {
    return banked > this.#mine.banked || (banked === this.#mine.banked && sooner);
  }

  #render() {
    const rivals = this.#rivals;
    const letters = Math.max(...rivals.map((rival) => rival.label.length + markOf(rival).length));
    const chip = Math.max(CHIP.least, Math.min(CHIP.count + letters * CHIP.letter, CHIP.most));
    const fitting = Math.max(2, Math.floor((this.#width - PLACE_WIDTH) / chip));
    const ahead = rivals.filter((rival) => this.#isAhead(rival)).length;
    const first = Math.max(0, Math.min(ahead - Math.ceil(fitting / 2), rivals.length - fitting));
    this.#fill(find("ul", HTMLElement, this.#element), rivals.slice(first, first + fitting));
    const place = find("button", HTMLElement, this.#element);
    place.hidden = !this.standing;
    setText(place, this.standing);
    if (this.#fullList.closest("dialog")?.open) this.#fill(this.#fullList, rivals);
  }

  /** @param {HTMLElement} list @param {Rival[]} rivals */
  #fill(list, rivals) {
    while (list.children.length > rivals.length) list.lastElementChild?.remove();
    for (const [index, rival] of rivals.entries()) {
      const { label, bot, banked, connected, state, emblem, remark = "" } = rival;
      const chip =
        /** @type {HTMLElement | undefined} */ (list.children[index]) ??
        list.appendChild(
          build(
            `<li class="rival"><i class="emblem"></i><bdi translate="no"></bdi><small></small><b aria-hidden="true"></b><span class="visually-hidden"></span></li>`,
          ),
        );
      const note = state && STATES[state] ? state : connected ? "" : "offline";
      // A long name is cut short, so what tells namesakes apart stands outside it.
      const [name, tag = ""] = label.split(/ (#\d+)$/);
      setText(find("bdi", HTMLElement, chip), bot ? name.replace(gettext("Bot"), "").trim() : name);
      const aside = [tag, remark, markOf(rival)].filter(Boolean).join(" ");
      const notes = [headStartLabel(rival.race_head_start), STATES[note]].filter(Boolean);
      setText(find("small", HTMLElement, chip), bot ? gettext("Bot") : aside);
      setText(find("b", HTMLElement, chip), String(banked));
      setText(
        find("span", HTMLElement, chip),
        sentences([cardsHome(banked, this.#mine.cards), ...notes]),
      );
      chip.setAttribute("data-note", note);
      chip.dataset.emblem = String(emblem ?? "");
      chip.setAttribute("title", [label, ...notes].join(" · "));
      chip.classList.toggle("ahead", this.#isAhead(rival));
      chip.style.backgroundSize = `${(100 * banked) / this.#mine.cards}% 3px`;
    }
  }
}
