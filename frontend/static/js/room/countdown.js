/** The seconds before a race. */

/** @import { Room, Visit } from "./state.js" */
import { byId, fill } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { headStartLine } from "./head-starts.js";
import { hasOpenBoards } from "./state.js";
import { dealLine, roundLine } from "./wording.js";

/** @param {Pick<Visit, "myId" | "now">} visit */
export function mountCountdown({ myId, now }) {
  const countdown = byId("countdown");
  return {
    /** @param {Room} room */
    show(room) {
      const deal = room.race ? dealLine(room.race, hasOpenBoards(room)) : "";
      fill(countdown, { heading: roundLine(room), deal });
      fill(countdown, { "head-start": headStartLine(room, myId) });
    },

    /** @param {Room} room */
    tick({ race }) {
      const seconds = Math.ceil(((race?.starts_at ?? 0) - now()) / 1000);
      // Translators: It ends a countdown, in very large type. Keep it to about five letters.
      fill(countdown, { seconds: seconds > 0 ? seconds : gettext("Go!") });
    },
  };
}
