/** Words the one thing that a racer did well. It names nobody, so it suits any reader. */

import { gettext, ngettext } from "../ui/language.js";
/** @import { Highlight } from "../net/frames.js" */
import { formatClock } from "../ui/words.js";

/** @param {Highlight | null | undefined} highlight */
export function highlightLine(highlight) {
  if (!highlight) return "";
  const { code, values } = highlight;
  const { round, count } = values;
  if (code === "won_with_first_solve")
    return gettext("Won round %(round)s with a first solve", { round });
  if (code === "rounds_won")
    return count > 1
      ? ngettext("Won %(count)s round", "Won %(count)s rounds", count)
      : gettext("Won round %(round)s", { round });
  const line = lineOfRound(code, values);
  return round ? `${gettext("Round %(round)s", { round })} · ${line}` : line;
}

/**
 * @param {Exclude<Highlight["code"], "won_with_first_solve" | "rounds_won">} code
 * @param {Highlight["values"]} values
 */
function lineOfRound(code, { count, gain, time_ms: ms, gap_ms: gapMs }) {
  const time = formatClock(ms);
  switch (code) {
    case "first_solve":
      // Translators: This and the lines after it praise a player, who may be the reader or another.
      // A "first solve" is the first time that they have ever solved this game.
      return gettext("A first solve, in %(time)s", { time });
    case "first_unaided":
      return gettext("A first solve with no head start, in %(time)s", { time });
    case "best_time":
      return gettext("A new best time: %(time)s", { time });
    case "close_finish":
      return ngettext(
        "Solved in %(time)s, only %(count)s second after the winner",
        "Solved in %(time)s, only %(count)s seconds after the winner",
        Math.ceil(gapMs / 1000),
        { time },
      );
    case "solved":
      return gettext("Solved in %(time)s", { time });
    case "most_cards":
      return ngettext(
        "A personal best: %(count)s card home",
        "A personal best: %(count)s cards home",
        count,
      );
    case "nearly":
      return ngettext(
        "Only %(count)s card from solving it",
        "Only %(count)s cards from solving it",
        count,
      );
    case "improved":
      return ngettext(
        "%(count)s card home, %(gain)s more than the round before",
        "%(count)s cards home, %(gain)s more than the round before",
        count,
        { gain },
      );
    case "cards_home":
      return ngettext("%(count)s card home", "%(count)s cards home", count);
    case "cards_added":
      return ngettext(
        "%(count)s card home, with a head start",
        "%(count)s cards home, with a head start",
        count,
      );
    case "took_part":
      return gettext("Playing always earns a point");
  }
}
