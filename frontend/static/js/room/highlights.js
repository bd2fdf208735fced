/** Words the one thing that a racer did well. It names nobody, so it suits any reader. */

/** @import { Highlight } from "../net/frames.js" */
import { counted, formatClock } from "../ui/words.js";

/** @param {Highlight | null | undefined} highlight */
export function highlightLine(highlight) {
  if (!highlight) return "";
  const { round, count, gain, time_ms: ms, gap_ms: gapMs } = highlight.values;
  const [time, cards] = [formatClock(ms), counted(count, "card")];
  const gap = counted(Math.ceil(gapMs / 1000), "second");
  const [ofRound, ofSeries] = {
    won_with_first_solve: ["", `Won round ${round} with a first solve`],
    rounds_won: ["", count > 1 ? `Won ${count} rounds` : `Won round ${round}`],
    first_solve: [`A first solve, in ${time}`, `A first solve, in round ${round}`],
    first_unaided: [
      `A first solve with no head start, in ${time}`,
      `A first solve with no head start, in round ${round}`,
    ],
    best_time: [`A new best time: ${time}`, `A new best time in round ${round}: ${time}`],
    close_finish: [
      `Solved within ${gap} of the winner, in ${time}`,
      `Solved round ${round} within ${gap} of its winner`,
    ],
    solved: [`Solved in ${time}`, `Solved round ${round} in ${time}`],
    nearly: [`Only ${cards} from solving it`, `Only ${cards} from solving round ${round}`],
    improved: [
      `Reached ${cards} home, ${gain} more than last round`,
      `Improved by ${counted(gain, "card")} in round ${round}`,
    ],
    cards_home: [`Reached ${cards} home`, `Reached ${cards} home in round ${round}`],
    cards_added: [
      `Went on from a head start to ${cards} home`,
      `Went on from a head start to ${cards} home in round ${round}`,
    ],
    took_part: ["Earned a point by playing", `Earned a point by playing round ${round}`],
  }[highlight.code];
  return round ? ofSeries : ofRound;
}
