/** Head starts in a room: what is said of them, the offer to the host, and fixing them by hand. */

/** @import { Player, Room, Visit } from "./state.js" */
import { byId, fill, find, reveal, slot, syncRows } from "../ui/dom.js";
import { gettext } from "../ui/language.js";
import { headStartLabel, percent } from "../ui/words.js";
import { playerIn } from "./state.js";

/**
 * A player's head start in the race that is on, or else in the next. Empty if they have none.
 * @param {Player} player @param {Room} room
 */
export function headStartBadge(player, { phase }) {
  if (phase === "countdown" || phase === "racing") return headStartLabel(player.race_head_start);
  if (!player.seated || !player.head_start) return "";
  // Translators: A small label after a name. "Next" is their next race.
  return phase === "lobby"
    ? headStartLabel(player.head_start)
    : gettext("Next: %(percent)s head start", { percent: percent(player.head_start / 10) });
}

/** For the countdown. @param {Room} room @param {number} myId */
export function headStartLine(room, myId) {
  const tenths = playerIn(room, myId)?.race_head_start;
  if (tenths)
    return gettext("You have a head start: %(percent)s of the deal is already played.", {
      percent: percent(tenths / 10),
    });
  return room.players.some((each) => each.race_head_start)
    ? gettext("Some players have a head start.")
    : "";
}

/** @param {Visit} visit */
export function mountHeadStarts({ myId, send, justChanged }) {
  const notes = byId("head-starts");
  slot(notes, "turn-on").onclick = () => send({ type: "settings", head_starts: true });

  /** @param {HTMLElement} row @param {Player} player */
  function showChoice(row, player) {
    const list = find("select", HTMLSelectElement, row);
    const value = player.head_start_fixed ? String(player.head_start) : "";
    fill(row, { label: player.label });
    if (list.value !== value && !justChanged(list)) list.value = value;
    list.onchange = (event) => {
      event.stopPropagation(); // Or the form would send it as a setting.
      const tenths = list.value === "" ? null : Number(list.value);
      send({ type: "head_start", player: player.id, tenths });
    };
  }

  /** @param {Room} room */
  return (room) => {
    const people = room.players.filter((player) => player.seated && !player.bot);
    const inUse = room.settings.head_starts || people.some((player) => player.head_start_fixed);
    const known = room.host === myId || room.players.some((player) => player.race_head_start);
    const news = goodNews(room, playerIn(room, myId));
    fill(notes, { news });
    reveal(notes, {
      news: Boolean(news),
      explanation: inUse && !known,
      offer: room.host === myId && room.phase === "results" && room.wide_gap && !inUse,
    });
    byId("head-starts-by-hand").hidden = !inUse;
    syncRows(byId("head-start-choices"), "head-start-choice", people, showChoice);
  };
}

/**
 * Only after a good result, since a head start also shrinks when the quickest has a bad round.
 * @param {Room} room @param {Player | undefined} me
 */
function goodNews({ settings }, me) {
  if (!me || !settings.head_starts || me.head_start_fixed) return "";
  if (me.head_start >= me.race_head_start || (me.state !== "cleared" && me.place !== 1)) return "";
  return me.head_start
    ? gettext("You are getting faster! Your head start goes down to %(percent)s.", {
        percent: percent(me.head_start / 10),
      })
    : gettext("You are getting faster! You need no head start now.");
}
