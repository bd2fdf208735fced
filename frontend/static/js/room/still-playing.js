/** Asks a racer who has gone quiet, while others wait, whether they are still playing. */

/** @import { Connection } from "../net/connection.js" */
/** @import { Room, Visit } from "./state.js" */
import { byId, fill, slot } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { formatClock } from "../ui/words.js";

const QUIET_MS = 60_000;

/**
 * @param {Visit} visit
 * @param {Connection} connection
 */
export function mountStillPlaying({ send, now }, connection) {
  const question = byId("still-playing");
  let activeAt = 0;
  const noteActivity = () => {
    activeAt = now();
    question.hidden = true;
  };
  connection.on("ack", noteActivity);
  slot(question, "yes").onclick = () => {
    send({ type: "still_playing" });
    noteActivity();
  };

  /** @param {Room} room */
  return ({ race, phase }) => {
    if (!race) return;
    const quiet = now() - Math.max(activeAt, race.starts_at) > QUIET_MS;
    question.hidden = !(quiet && phase === "racing" && race.waiting_since !== null);
    const ending = gettext("Ends in %(time)s", { time: formatClock(race.ends_at - now()) });
    fill(question, { why: race.ends_because === "idle" ? ending : gettext("Others are waiting") });
  };
}
