/** Being in a room: follows its socket, and shows the view that suits the phase and the visitor. */

import { Connection } from "../net/connection.js";
import { loadRules } from "../rules/load.js";
import { mountPlay } from "../table/play.js";
import { keepAwake } from "../table/wake-lock.js";
import { appendLine, byId } from "../ui/dom.js";
import { messageOf } from "../ui/forms.js";
import { whyRefused } from "../ui/identity.js";
/** @import { Room, Visit } from "./state.js" */
import { labelled } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { toast } from "../ui/toast.js";
import { named } from "../ui/words.js";
import { mountClub } from "./club.js";
import { leadWatcher, roomNews } from "./commentary.js";
import { mountCountdown } from "./countdown.js";
import { watchChoices } from "./fresh-choices.js";
import { mountInvitation } from "./invitation.js";
import { sitDown, turnAway } from "./join.js";
import { mountLobby } from "./lobby.js";
import { mountPracticeOffer } from "./practice-offer.js";
import { mountReactions } from "./reactions.js";
import { mountLocks } from "./settings.js";
import { mountSpectate } from "./spectate.js";
import { isUnderWay, playerIn, racers, translateRoom, variantName } from "./state.js";
import { mountStillPlaying } from "./still-playing.js";
import { showView } from "./views.js";
import { mountWatching } from "./watching.js";
import { changeLine } from "./wording.js";

const TICK_MS = 200;
const CELEBRATION_MS = 2500;
/** Refusals of a second tap, or of what the room overtook on its way. The page shows the rest. */
const NO_NEWS = ["too_many_reactions", "no_race_on", "race_already_on", "no_timer_to_hold"];
const NOT_ALLOWED = 4403;

/**
 * @param {string} code
 * @param {number} myId
 */
export function enterRoom(code, myId) {
  const connection = new Connection(`/ws/rooms/${code}`);
  /** @type {Visit} */
  const visit = {
    myId,
    send: (frame) =>
      connection.send(frame) || toast(gettext("You are offline. Try again in a moment.")),
    justChanged: watchChoices(render),
    now: () => connection.serverNow(),
    sit: () => sitDown(code).catch((error) => toast(messageOf(error))),
  };
  const table = mountPlay(byId("table"), connection, { about: byId("race-menu") });
  const views = {
    lobby: mountLobby(visit),
    countdown: mountCountdown(visit),
    spectate: mountSpectate(visit, mountWatching(connection)),
    race: { show: showRivals, tick: mountStillPlaying(visit, connection) },
  };
  const showReaction = mountReactions(visit);
  const showLocks = mountLocks(visit);
  const refreshInvitation = mountInvitation(code);
  const showOffer = mountPracticeOffer(visit);
  const showClub = mountClub(code);
  const leadNews = leadWatcher(myId);

  /** @type {Room | null} */
  let room = null;
  /** While this timer runs, a racer who has just cleared stays at the table. */
  let celebration = 0;

  /** @param {Room} room */
  function showRivals(room) {
    table.setRivals(racers(room).filter((player) => player.id !== myId));
  }

  /** @param {Room} room */
  function viewFor(room) {
    if (room.phase === "countdown") return playerIn(room, myId)?.state ? "countdown" : "spectate";
    if (celebration) return "race";
    if (room.phase !== "racing") return "lobby";
    return playerIn(room, myId)?.state === "playing" ? "race" : "spectate";
  }

  function render() {
    if (!room) return;
    const page = byId("room");
    page.dataset.phase = room.phase;
    page.toggleAttribute("data-host", room.host === myId);
    page.toggleAttribute("data-seated", Boolean(playerIn(room, myId)?.seated));
    const game = variantName(room.settings.variant);
    document.title = `${gettext("%(game)s race", { game })} · Solitaire Race`;
    showLocks(room);
    keepAwake(isUnderWay(room) || Boolean(playerIn(room, myId)?.ready));
    showClub(room);
    showOffer(room);
    byId("fingerprint").textContent = room.race?.fingerprint ?? "";
    const name = viewFor(room);
    views[name].show(room);
    views[name].tick(room);
    showView(name);
  }

  function celebrate() {
    clearTimeout(celebration);
    celebration = setTimeout(() => {
      celebration = 0;
      render();
    }, CELEBRATION_MS);
  }

  // The last cards may still be flying when the room hears of the clear.
  table.onEnded(() => celebration && celebrate());

  connection.on("room", (next) => {
    // A club's room has been cleared for its next night.
    if (room?.race && !next.race) return location.reload();
    translateRoom(next);
    if (room) {
      announce(roomNews(room, next, myId));
      // The heading shows changed settings too, but may be scrolled out of sight.
      const change = changeLine(room, next, myId);
      if (change && next.host !== myId && viewFor(next) === "lobby") toast(change);
      const [was, is] = [room, next].map((each) => playerIn(each, myId)?.state);
      if (was === "playing" && is === "cleared") celebrate();
    }
    // Fetched now, so that the cards appear the moment the race starts. The table retries a failure.
    loadRules(next.settings.variant).catch(() => {});
    room = next;
    render();
  });
  connection.on("progress", ({ banked }) => {
    if (room?.phase !== "racing") return;
    for (const player of room.players) player.banked = banked[player.id] ?? player.banked;
    announce(leadNews(room));
    views[viewFor(room)].show(room);
  });
  connection.on("reaction", ({ player, emoji }) => {
    const label = room && playerIn(room, player)?.label;
    if (!label) return;
    showReaction(label, emoji);
    if (room && viewFor(room) !== "race") announce(labelled(named(label), emoji));
  });
  connection.on("error", ({ code, reason }) => NO_NEWS.includes(code) || toast(reason));
  connection.on("offline", () => byId("offline").removeAttribute("hidden"));
  connection.on("online", () => {
    byId("offline").hidden = true;
    // A room that stood empty meanwhile may have become its club's.
    if (room) refreshInvitation();
  });
  connection.on("refused", async ({ code: closing, reason }) => {
    // The room's address now leads to the club's, which says what became of their membership.
    if (room?.club && closing === NOT_ALLOWED) return location.reload();
    const wasIn = room !== null;
    room = null;
    keepAwake(false);
    byId("offline").hidden = true;
    turnAway(reason, await whyRefused(closing, wasIn));
  });
  setInterval(() => room && views[viewFor(room)].tick(room), TICK_MS);
}

/** @param {string} text */
function announce(text) {
  if (text) appendLine(byId("announcements"), "p", text);
}
