/** The room as the server describes it (docs/protocol.md), and what follows from that. */

import { pageData } from "../ui/dom.js";

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} label
 * @property {string | null} bot
 * @property {boolean} seated
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {"playing" | "cleared" | "resigned" | "timed_out" | null} state
 * @property {number} banked
 * @property {number} best
 * @property {number} time_ms
 * @property {number | null} place
 * @property {string | null} unranked_because
 * @property {number} wins
 *
 * @typedef {object} Race
 * @property {number} deal
 * @property {number} number
 * @property {string} variant
 * @property {number} cards
 * @property {string | null} difficulty
 * @property {string} wanted_difficulty
 * @property {string} fingerprint
 * @property {number} starts_at
 * @property {number} ends_at
 * @property {boolean} undo
 * @property {boolean} open_boards
 * @property {string | null} seed
 *
 * @typedef {object} Settings
 * @property {string} variant
 * @property {string} difficulty
 * @property {number} minutes
 * @property {boolean} undo
 * @property {boolean} open_boards
 * @property {boolean} locked
 *
 * @typedef {object} Room
 * @property {"lobby" | "countdown" | "racing" | "results"} phase
 * @property {number | null} host
 * @property {boolean} public
 * @property {number | null} auto_start_at
 * @property {boolean} dealing
 * @property {Settings} settings
 * @property {Race | null} race
 * @property {Player[]} players
 *
 * @typedef {object} Visit What every view of the room is given.
 * @property {number} myId
 * @property {(frame: {type: string} & Record<string, unknown>) => void} send
 * @property {() => number} now The server's time.
 * @property {() => void} sit Asks for a seat.
 */

/** @type {Record<string, string>} */
const VARIANT_NAMES = pageData("variant-names");

/** @param {string} slug */
export function variantName(slug) {
  return VARIANT_NAMES[slug];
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
