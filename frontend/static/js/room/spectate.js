/** The race as spectators and finished racers see it: everyone's progress, and a board if allowed. */

import { byId, fill, find, reveal, slot, syncRows } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/language.js";
import { followReviews } from "../ui/review-box.js";
/** @import { Player, Room, Visit } from "./state.js" */
/** @import { mountWatching } from "./watching.js" */
import { formatClock, named } from "../ui/words.js";
import { showBadges } from "./roster.js";
import { hasOpenBoards, mayTakeSeat, playerIn, racers, unsolvedAttempt } from "./state.js";
import { endingLine, roundLine, solvedLine } from "./wording.js";

/**
 * @param {Visit} visit
 * @param {ReturnType<typeof mountWatching>} watching
 */
export function mountSpectate({ myId, now, send, sit }, watching) {
  const view = byId("spectate");
  const showVerdict = followReviews(byId("verdict"));
  slot(view, "sit").onclick = sit;
  slot(view, "enter").onclick = () => send({ type: "enter" });

  /** @param {Room} room */
  function show(room) {
    const { race } = room;
    if (!race) return;
    const me = playerIn(room, myId);
    showVerdict(unsolvedAttempt(me));
    const done = room.public ? me?.state === "cleared" : Boolean(me?.state);
    const mayWatch = room.phase === "racing" && (hasOpenBoards(room) || done);
    const followed = mayWatch ? watching.follow(room) : undefined;
    /** @param {number | null} player */
    const choose = (player) => {
      watching.choose(player);
      show(room);
    };

    fill(view, {
      eyebrow: roundLine(room),
      ending: endingLine(room),
      "watched-label": followed
        ? gettext("Watching %(name)s", { name: named(followed.label) })
        : "",
      "closed-boards": room.public
        ? gettext("Only racers who have solved it can see the cards.")
        : gettext("Only racers who have finished can see the cards."),
      ...headings(me),
    });
    reveal(view, {
      watched: Boolean(followed),
      "follow-leader": watching.chosen(),
      "closed-boards": !mayWatch,
      sit: mayTakeSeat(room, myId),
    });
    slot(view, "watched").dataset.emblem = String(followed?.emblem);
    slot(view, "follow-leader").onclick = () => choose(null);
    syncRows(byId("lanes"), "lane", racers(room), (lane, player) => {
      const count = player.state === "cleared" ? formatClock(player.time_ms ?? 0) : player.banked;
      lane.dataset.emblem = String(player.emblem);
      fill(lane, { label: player.label, count });
      reveal(lane, { watch: mayWatch && player.state === "playing" });
      showBadges(slot(lane, "badges"), player, room, myId);
      Object.assign(find("progress", HTMLProgressElement, lane), {
        max: race.cards,
        value: player.banked,
      });
      const button = slot(lane, "watch");
      button.ariaLabel = gettext("Watch %(name)s", { name: player.label });
      button.ariaPressed = String(player.id === followed?.id);
      button.onclick = () => choose(player.id);
    });
  }

  return {
    show,
    /** @param {Room} room */
    tick(room) {
      const { race } = room;
      if (!race) return;
      const me = playerIn(room, myId);
      const late = Boolean(me?.seated) && !me?.state && !room.public;
      fill(view, { left: formatClock(race.ends_at - now()) });
      reveal(view, { enter: late && now() < race.entry_until });
    },
  };
}

/** @param {Player | undefined} me */
function headings(me) {
  if (me?.state === "cleared") {
    return { heading: gettext("Solved!"), subheading: me.unranked_because ?? solvedLine(me) };
  }
  if (me?.state) {
    // Without a time, the only cards home are those that were dealt there, which do not count.
    const counts = ngettext(
      "Your %(count)s card home still counts.",
      "Your %(count)s cards home still count.",
      me.best,
    );
    return { heading: gettext("Your race is over"), subheading: me.time_ms ? counts : "" };
  }
  const subheading = me?.seated ? gettext("You have a seat for the next race.") : "";
  return { heading: gettext("A race has started"), subheading };
}
