/** The table of players between races: who is ready, the last result and how the points moved. */

/** @import { Player, Room, Visit } from "./state.js" */
import { byId, fill, reveal, slot, syncRows } from "../ui/dom.js";
import { counted, formatClock, ordinal } from "../ui/words.js";

/** @param {Visit} visit */
export function mountRoster({ myId }) {
  /** @param {Room} room */
  return (room) => {
    const last = room.players.length + 1;
    const players = room.players.toSorted(
      (a, b) => b.points - a.points || (a.place ?? last) - (b.place ?? last),
    );
    syncRows(byId("roster"), "roster-row", players, (row, player) => {
      const ready = player.ready || player.bot !== null;
      const rank = player.points ? player.rank : null;
      const climb = rank && player.rank_before ? player.rank_before - rank : 0;
      row.classList.toggle("you", player.id === myId);
      row.dataset.emblem = String(player.emblem);
      fill(row, {
        rank: rank ?? "–",
        climb: `${climb > 0 ? "▲" : "▼"}${Math.abs(climb)}`,
        label: player.label,
        result: resultOf(player),
        gain: room.series.round > 1 && player.round_points ? `+${player.round_points}` : "",
        points: player.points,
      });
      reveal(row, { mark: player.seated, climb: climb !== 0 });
      showBadges(slot(row, "badges"), player, room, myId);
      slot(row, "rank").dataset.place = String(rank);
      slot(row, "climb").classList.toggle("up", climb > 0);
      slot(row, "climb").ariaLabel = `${climb > 0 ? "Up" : "Down"} ${Math.abs(climb)}`;
      slot(row, "mark").toggleAttribute("data-ready", ready);
      slot(row, "mark").ariaLabel = ready ? "Ready" : "Not ready";
    });
  };
}

/** @param {Player} player */
function resultOf({ state, place, best, time_ms: ms, rank, round_points: points }) {
  if (state === null) return rank === null ? "Just arrived" : "Sat this one out";
  if (place === null) return points === 0 ? "No moves" : "Doesn't count";
  const how =
    state === "cleared" ? `solved in ${formatClock(ms ?? 0)}` : `${counted(best, "card")} home`;
  return `${ordinal(place)}, ${how}`;
}

/**
 * The labels after a player's name, here and for those who watch.
 * @param {HTMLElement} holder
 * @param {Player} player
 * @param {Room} room
 * @param {number} myId
 */
export function showBadges(holder, player, room, myId) {
  const labels = [
    player.id === myId && "you",
    player.id === room.host && "host",
    player.bot !== null && room.phase === "lobby" && `${player.bot} bot`,
    !player.seated && (player.removed ? "removed" : "left"),
    player.seated && player.away && "away",
    room.phase === "racing" && player.state === "resigned" && "gave up",
  ].filter((label) => label !== false);
  holder.replaceChildren(
    ...labels.flatMap((label) => {
      const badge = document.createElement("span");
      badge.className = label === "you" ? "badge accent" : "badge";
      badge.textContent = label;
      return [badge, " "];
    }),
  );
}
