/** The big screen's one list: who is here, then their lanes, then their points. It never scrolls. */

/** @import { Player, Room } from "../room/state.js" */
/** @import { Scene } from "./stage.js" */
import { byPoints, resultOf, showBadges } from "../room/roster.js";
import { NOBODY } from "../room/state.js";
import { byId, fill, reveal, slot, syncRows } from "../ui/dom.js";
import { formatClock } from "../ui/words.js";
import { fit } from "./fit.js";

/** The most people that one, two and three columns hold. */
const COLUMN_LIMITS = [10, 24, 39];

/** @param {Room} room @param {Scene} scene */
export function showPeople(room, scene) {
  const list = byId("people");
  const players = peopleIn(room, scene);
  const columns = 1 + COLUMN_LIMITS.filter((most) => players.length > most).length;
  list.dataset.columns = String(columns);
  list.style.setProperty("--rows", String(Math.ceil(players.length / columns) || 1));
  syncRows(list, "person", players, (row, player) => {
    const scored = scene === "points" || scene === "podium";
    const racing = scene === "racing";
    const place = racing ? player.place : player.points ? player.rank : null;
    row.dataset.emblem = String(player.emblem);
    fill(row, {
      place: place ?? "",
      label: player.label,
      note: scored ? resultOf(player) : "",
      gain: room.series.round > 1 && player.round_points ? `+${player.round_points}` : "",
      figure: racing ? progressOf(player) : player.points,
    });
    reveal(row, {
      place: scene !== "lobby",
      track: racing,
      gain: scene === "points",
      figure: scene !== "lobby",
      ready: player.ready && !player.bot && !racing,
    });
    fit(slot(row, "note"));
    slot(row, "place").dataset.place = String(place);
    slot(row, "track").style.setProperty("--home", String(player.banked / (room.race?.cards ?? 1)));
    showBadges(slot(row, "badges"), player, room, NOBODY);
  });
}

/** Lanes keep their order, so that everyone finds their own at a glance. @param {Room} room @param {Scene} scene */
function peopleIn(room, scene) {
  if (scene === "lobby") return room.players.filter((player) => player.seated);
  if (scene === "points" || scene === "podium") return byPoints(room);
  return room.players.filter((player) => player.state !== null);
}

/** @param {Player} player */
function progressOf({ state, time_ms: ms, banked }) {
  return state === "cleared" ? formatClock(ms ?? 0) : banked;
}
