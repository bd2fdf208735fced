/** The room as the server describes it (docs/protocol.md), and what follows from that. */

import { pageData } from "../ui/dom.js";
/** @import { ClientFrame, RoomFrame, RoomPlayer, RoomRace } from "../net/frames.js" */
import { sentences } from "../ui/joining.js";

/**
 * @typedef {RoomFrame} Room
 * @typedef {RoomPlayer} Player
 * @typedef {RoomRace} Race
 *
 * @typedef {object} Visit What every view of the room is given.
 * @property {number} myId
 * @property {(frame: ClientFrame) => void} send
 * @property {(control: Element) => boolean} justChanged Its frame may still be on the way.
 * @property {() => number} now The server's time.
 * @property {() => void} sit Asks for a seat.
 */

/** A lead is news only once it is this many cards, or a close race would never stop changing. */
export const CLEAR_LEAD = 3;

/** The `myId` of a big screen, which is no player. */
export const NOBODY = 0;

/** @type {Record<"games" | "names" | "strengths" | "caveats", Record<string, string>>} */
const WORDS = pageData("room-words");

/** @param {string} slug */
export const variantName = (slug) => WORDS.games[slug];

/** @param {string} strength A bot's. */
export const strengthName = (strength) => WORDS.strengths[strength];

/** Everyone is sent the same frame, so its few English words are replaced here. @param {Room} room */
export function translateRoom({ players }) {
  for (const player of players) {
    if (player.worded) player.label = player.label.replace(player.name, WORDS.names[player.name]);
    player.unranked_because = sentences(player.caveats.map((code) => WORDS.caveats[code])) || null;
  }
}

/**
 * @param {Room} room
 * @param {number | null} id
 */
export function playerIn(room, id) {
  return room.players.find((player) => player.id === id);
}

/**
 * Those in the latest race, by place and then by progress.
 * @param {Room} room
 */
export function racers(room) {
  const last = room.players.length + 1;
  return room.players
    .filter((player) => player.state !== null)
    .sort((a, b) => (a.place ?? last) - (b.place ?? last) || b.banked - a.banked);
}

/** @param {Room} room */
export function betweenRounds({ phase, series }) {
  return phase === "results" && series.id !== null && series.champions === null;
}

/** Whether a race is on, or one is soon to be. @param {Room} room */
export function isUnderWay(room) {
  const racing = room.phase === "countdown" || room.phase === "racing";
  return racing || betweenRounds(room) || room.auto_start_at !== null;
}

/**
 * @param {Room} room
 * @param {number} myId
 */
export function mayTakeSeat(room, myId) {
  const me = playerIn(room, myId);
  return !me?.seated && !me?.removed && !room.settings.locked;
}

/** The game that a review can be had of. @param {Player | undefined} player */
export const unsolvedAttempt = (player) =>
  player?.state === "resigned" || player?.state === "timed_out" ? player.attempt : null;

/** A head start keeps everyone's cards private, whatever the host chose. @param {Room} room */
export const hasOpenBoards = ({ race, players }) =>
  Boolean(race?.open_boards) && !players.some((player) => player.race_head_start);
