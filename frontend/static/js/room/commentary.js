/** What changed between two states of the room, in words for screen readers. */

import { sentences } from "../ui/joining.js";
import { gettext, ngettext } from "../ui/language.js";
/** @import { Player, Room } from "./state.js" */
import { formatClock, named } from "../ui/words.js";
import { highlightLine } from "./highlights.js";
import { CLEAR_LEAD, playerIn } from "./state.js";
import { verdictLine } from "./wording.js";

/**
 * @param {Room} before
 * @param {Room} room
 * @param {number} myId
 */
export function roomNews(before, room, myId) {
  const news = [];
  if (room.phase !== before.phase) news.push(phaseNews(room, myId));
  if (room.host !== before.host && room.host === myId) news.push(gettext("You are now the host."));
  for (const player of room.players) {
    if (player.id !== myId) news.push(playerNews(playerIn(before, player.id), player, room));
  }
  for (const player of before.players) {
    if (player.seated && !playerIn(room, player.id)?.seated)
      news.push(gettext("%(name)s left.", { name: named(player.label) }));
  }
  return sentences(news);
}

/**
 * Tells of each new clear leader once.
 * @param {number} myId
 */
export function leadWatcher(myId) {
  let told = "";
  /** @param {Room} room */
  return (room) => {
    const [first, second] = room.players.toSorted((a, b) => b.banked - a.banked);
    if (!second?.state || first.banked - second.banked < CLEAR_LEAD) return "";
    const lead = `${room.race?.deal}:${first.id}`;
    if (lead === told) return "";
    told = lead;
    const { banked, label } = first;
    if (first.id === myId)
      return ngettext("You lead with %(count)s card.", "You lead with %(count)s cards.", banked);
    return ngettext(
      "%(name)s leads with %(count)s card.",
      "%(name)s leads with %(count)s cards.",
      banked,
      { name: named(label) },
    );
  };
}

/**
 * @param {Room} room
 * @param {number} myId
 */
function phaseNews(room, myId) {
  if (room.phase === "countdown") return gettext("The race is about to start.");
  if (room.phase === "racing") return gettext("The race has started.");
  const own = highlightLine(playerIn(room, myId)?.highlight);
  return sentences([gettext("The race is over."), verdictLine(room, myId), own]);
}

/**
 * @param {Player | undefined} was
 * @param {Player} player
 * @param {Room} room
 */
function playerNews(was, player, room) {
  const name = named(player.label);
  if (player.seated && !was?.seated) return gettext("%(name)s joined.", { name });
  if (player.ready && !was?.ready && !player.bot) return gettext("%(name)s is ready.", { name });
  if (room.phase !== "racing" || was?.state !== "playing") return "";
  if (player.state === "cleared")
    return gettext("%(name)s solved it in %(time)s.", {
      name,
      time: formatClock(player.time_ms ?? 0),
    });
  return player.state === "resigned" ? gettext("%(name)s gave up.", { name }) : "";
}
