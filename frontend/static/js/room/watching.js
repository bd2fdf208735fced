/** Following one racer's board: the one that was chosen, or else whoever leads. */

/** @import { Connection } from "../net/connection.js" */
/** @import { Room } from "./state.js" */
import { loadRules } from "../rules/load.js";
import { Board } from "../table/board.js";
import { byId } from "../ui/dom.js";
import { CLEAR_LEAD, racers } from "./state.js";

/** @param {Connection} connection */
export function mountWatching(connection) {
  /** @type {number | null} */
  let followed = null;
  /** @type {number | null} */
  let chosen = null;
  /** @type {number | undefined} */
  let deal;
  /** @type {Promise<Board> | undefined} */
  let viewer;

  const ask = () => connection.send({ type: "watch", player: followed });

  connection.on("watched", async ({ player, piles }) => {
    if (player === followed) (await viewer)?.show(piles);
  });
  connection.on("room", (room) => {
    if (room.phase !== "racing" || room.race?.deal !== deal) followed = chosen = null;
  });
  // The server forgets what a socket followed when it drops.
  connection.on("online", () => followed !== null && ask());

  /** @param {Room} room */
  function worthFollowing(room) {
    const playing = racers(room).filter((player) => player.state === "playing");
    const current = playing.find((player) => player.id === (chosen ?? followed));
    if (!current) chosen = null;
    const [leader] = playing;
    return current && (chosen || leader.banked - current.banked < CLEAR_LEAD) ? current : leader;
  }

  return {
    chosen: () => chosen !== null,

    /** @param {number | null} player Null goes back to the leader. */
    choose(player) {
      chosen = player;
      followed = null;
    },

    /**
     * Returns whose board is shown, if anyone is still playing.
     * @param {Room} room
     */
    follow(room) {
      const player = worthFollowing(room);
      if (room.race && room.race.deal !== deal) {
        const board = document.createElement("div");
        byId("watched-board").replaceChildren(board);
        viewer = loadRules(room.race.variant).then((rules) => new Board(board, rules));
        deal = room.race.deal;
      }
      if (player && player.id !== followed) {
        followed = player.id;
        ask();
      }
      return player;
    },
  };
}
