/** The table of players between races: who is ready, the last result and how the points moved. */

/** @import { Player, Room, Visit } from "./state.js" */
import { byId, fill, reveal, slot, syncRows } from "../ui/dom.js";
import { gettext, ngettext, pgettext } from "../ui/language.js";
import { headStartBadge } from "./head-starts.js";
import { highlightLine } from "./highlights.js";
import { betweenRounds, strengthName } from "./state.js";

/** @param {Visit} visit */
export function mountRoster({ myId }) {
  /** @param {Room} room */
  return (room) => {
    const players = byPoints(room);
    const showsMoves = betweenRounds(room) && room.series.round > 1;
    syncRows(byId("roster"), "roster-row", players, (row, player) => {
      const rank = player.points ? player.rank : null;
      const climb = rank && player.rank_before ? player.rank_before - rank : 0;
      row.classList.toggle("you", player.id === myId);
      row.dataset.emblem = String(player.emblem);
      fill(row, {
        rank: rank ?? "–",
        climb: `▲${climb}`,
        label: player.label,
        // The reader's own highlight is under the heading.
        result: player.id === myId && player.highlight ? "" : resultOf(player),
        gain: showsMoves && player.round_points ? `+${player.round_points}` : "",
        points: player.points,
      });
      reveal(row, { mark: player.ready && !player.bot, climb: showsMoves && climb > 0 });
      showBadges(slot(row, "badges"), player, room, myId);
      slot(row, "rank").dataset.place = String(rank);
      slot(row, "climb").ariaLabel = ngettext("Up %(count)s place", "Up %(count)s places", climb);
    });
  };
}

/** @param {Room} room */
export function byPoints({ players }) {
  const last = players.length + 1;
  return players.toSorted((a, b) => b.points - a.points || (a.place ?? last) - (b.place ?? last));
}

/** @param {Player} player */
export function resultOf({ highlight, state, place, rank, round_points: points }) {
  if (highlight) return highlightLine(highlight);
  if (state === null)
    return rank === null ? gettext("Just arrived") : gettext("Did not play this round");
  return place === null && points === 0 ? gettext("No moves") : gettext("Does not count");
}

/**
 * The labels after a player's name, here and for those who watch.
 * @param {HTMLElement} holder
 * @param {Player} player
 * @param {Room} room
 * @param {number} myId
 */
export function showBadges(holder, player, room, myId) {
  const you = pgettext("after a name", "you");
  const labels = [
    player.id === myId && you,
    player.id === room.host && pgettext("after a name", "host"),
    player.bot !== null && room.phase === "lobby" && strengthName(player.bot),
    !player.seated &&
      (player.removed ? pgettext("after a name", "removed") : pgettext("after a name", "left")),
    player.seated && player.away && pgettext("after a name", "away"),
    player.practising && !player.away && pgettext("after a name", "practising"),
    room.phase === "racing" && player.state === "resigned" && pgettext("after a name", "gave up"),
    headStartBadge(player, room) || false,
  ].filter((label) => typeof label === "string");
  holder.replaceChildren(
    ...labels.flatMap((label) => {
      const badge = document.createElement("span");
      badge.className = label === you ? "badge accent" : "badge";
      badge.textContent = label;
      return [badge, " "];
    }),
  );
}
