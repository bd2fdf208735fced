/** A win: the banked cards leap from their foundations. */

/** @import { Board } from "./board.js" */

import { drawCard } from "./art.js";
import { build } from "./dom.js";
import { preferences } from "./preferences.js";
import { sound } from "./sounds.js";

const LEAPING_CARDS = 52;
const LEAP_MS = 1500;
const BETWEEN_MS = 26;
const KEYFRAMES = 16;

/** @param {Board} board */
export function celebrate(board) {
  sound("win");
  if (preferences.reducedMotion) return;
  const { clientWidth, clientHeight } = board.element;
  const foundations = [...board.piles.values()].filter(({ sprites }) => sprites.length);
  const sky = build(`<div class="celebration" aria-hidden="true"></div>`);
  const leaps = Array.from({ length: LEAPING_CARDS }, (_, index) => {
    const { sprites, place } = foundations[index % foundations.length];
    const card = build(`<div class="card"></div>`);
    card.append(
      drawCard(sprites[sprites.length - 1 - Math.floor(index / foundations.length)].face),
    );
    card.style.fontSize = `${place.width}px`;
    sky.append(card);
    const drift = Math.random() * clientWidth - place.x;
    const spin = (Math.random() - 0.5) * 720;
    const rise = clientHeight * (0.2 + Math.random() * 0.5);
    const fall = clientHeight + 2 * place.width + rise;
    const transform = Array.from({ length: KEYFRAMES + 1 }, (_, frame) => {
      const t = frame / KEYFRAMES;
      return `translate(${place.x + drift * t}px, ${place.y - rise * t + fall * t * t}px) rotate(${spin * t}deg)`;
    });
    return card.animate(
      { transform, opacity: [1, 1] },
      { duration: LEAP_MS, delay: index * BETWEEN_MS },
    ).finished;
  });
  board.element.append(sky);
  Promise.allSettled(leaps).then(() => sky.remove());
}
