/** What the big screen shows: the lobby, the countdown, the race, the points or the podium. */

/** @import { Room } from "../room/state.js" */
import { mountCountdown } from "../room/countdown.js";
import { mountPodium } from "../room/results.js";
import { NOBODY, variantName } from "../room/state.js";
import {
  endingLine,
  nextRaceLine,
  roundLine,
  settingsLine,
  timerLine,
  verdictLine,
  waitingLine,
} from "../room/wording.js";
import { byId, fill, reveal, slot } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { formatClock } from "../ui/words.js";
import { fit } from "./fit.js";
import { showPeople } from "./people.js";

/** @typedef {"lobby" | "countdown" | "racing" | "points" | "podium"} Scene */

/**
 * @param {HTMLElement} screen
 * @param {() => number} now The server's time.
 */
export function mountStage(screen, now) {
  const countdown = mountCountdown({ myId: NOBODY, now });
  const showPodium = mountPodium();

  return {
    /** @param {Room} room */
    show(room) {
      const scene = sceneOf(room);
      screen.dataset.scene = scene;
      fill(screen, headings(room));
      fit(slot(screen, "heading"));
      reveal(screen, { clock: scene === "racing" });
      byId("countdown").hidden = scene !== "countdown";
      countdown.show(room);
      showPodium(room);
      showPeople(room, scene);
      this.tick(room);
    },

    /** @param {Room} room */
    tick(room) {
      const racing = room.phase === "racing" || room.phase === "countdown";
      const timer = timerLine(room, now());
      // After a series nobody is awaited, until someone asks for another.
      const over = room.series.champions && !timer;
      const next = nextRaceLine(room) || waitingLine(room, NOBODY, Boolean(timer));
      countdown.tick(room);
      fill(screen, {
        left: formatClock((room.race?.ends_at ?? 0) - now()),
        status: racing ? endingLine(room) : over ? "" : next,
        timer,
      });
    },
  };
}

/** @param {Room} room @returns {Scene} */
function sceneOf(room) {
  if (room.phase !== "results") return room.phase;
  return room.series.champions?.length && !room.public ? "podium" : "points";
}

/** @param {Room} room */
function headings(room) {
  if (!room.race)
    return { eyebrow: settingsLine(room), heading: variantName(room.settings.variant) };
  const heading = room.phase === "results" ? verdictLine(room, NOBODY) : gettext("Cards home");
  return { eyebrow: roundLine(room), heading };
}
