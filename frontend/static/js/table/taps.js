/**
 * What a tap on a pile means. Some players tap a card and go on, and others then tap its pile, at
 * once or much later. So the order of taps decides, and time only tells a double tap from two taps.
 */

/** @import { Hand } from "./hand.js" */

import { realChoices } from "../rules/choices.js";
import { gesturesOf } from "../rules/gestures.js";
import { objection, takenOn } from "../rules/legal.js";

export const DOUBLE_TAP_MS = 500;

export class Taps {
  /** `did` is "sent" if that tap alone played a card, and "placed" if it ended a move. */
  #last = { name: "", at: -Infinity, did: "" };
  #hand;

  /** @param {Hand} hand */
  constructor(hand) {
    this.#hand = hand;
  }

  /**
   * @param {string} name @param {number} wanted How many cards lie from the tapped one to the top.
   * @param {number} at In milliseconds. @param {boolean} eager Whether one tap may play a card.
   */
  tap(name, wanted, at, eager) {
    const last = this.#last;
    const again = name === last.name && at - last.at < DOUBLE_TAP_MS;
    // The first half of this double tap has played its card, and the card under it was not meant.
    if (again && last.did === "sent") return this.forget();
    const did = this.#act(name, wanted, eager && !again, again && !last.did);
    this.#last = { name, at, did };
  }

  /** The next tap is not the second half of a double tap. */
  forget() {
    this.#last.at = -Infinity;
  }

  /** @param {string} name @param {number} wanted @param {boolean} eager @param {boolean} double */
  #act(name, wanted, eager, double) {
    const hand = this.#hand;
    if (hand.finishSending(name)) return "placed";
    const { held } = hand;
    const run = hand.runAt(name, wanted);
    // A tap on a buried card picks up what lies on it, and never plays that.
    const free = run?.count === wanted;
    if (held && held.from !== name) {
      if (free && this.#changesMind(run)) {
        hand.pickUp(run);
        return "";
      }
      hand.press(name, wanted);
      return "placed";
    }
    if (free && double) {
      hand.playQuickly(name, wanted);
      return "placed";
    }
    if (free && eager && held?.count !== wanted && hand.send(run)) return "sent";
    hand.press(name, wanted);
    return "";
  }

  /**
   * Whether a tap on these cards means "take these instead", and not "put the held ones here".
   * @param {{from: string, count: number}} run
   */
  #changesMind(run) {
    const { position } = this.#hand;
    const { rules, piles } = position;
    const { role, capacity } = rules.piles[run.from];
    const move = this.#hand.meantFor(run.from);
    const fits = gesturesOf(position, move).some(({ to }) => to === run.from);
    if (fits || role === "foundation" || objection(position, move) === "no-room") return false;
    const cards = piles[run.from];
    const takesNothing = cards.length >= capacity || !takenOn(rules, run.from, cards.at(-1)).length;
    return takesNothing || realChoices(position, gesturesOf(position, run)).length > 0;
  }
}
