/** The seconds before a race, with the fingerprint that commits the server to its deal. */

/** @import { Room, Visit } from "./state.js" */
import { byId, fill } from "../ui/dom.js";
import { variantName } from "./state.js";
import { dealLine } from "./wording.js";

/** @param {Visit} visit */
export function mountCountdown({ now }) {
  const countdown = byId("countdown");
  return {
    /** @param {Room} room */
    show({ race }) {
      if (!race) return;
      fill(countdown, {
        heading: `Race ${race.number}: ${variantName(race.variant)}`,
        deal: dealLine(race),
        fingerprint: race.fingerprint,
      });
    },

    /** @param {Room} room */
    tick({ race }) {
      const seconds = Math.ceil(((race?.starts_at ?? 0) - now()) / 1000);
      fill(countdown, { seconds: seconds > 0 ? seconds : "Go!" });
    },
  };
}
