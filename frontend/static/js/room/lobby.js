/** The room between races: the lobby, the break between rounds and the end of a series. */

/** @import { Room, Visit } from "./state.js" */
import { confirmed } from "../ui/dialogs.js";
import { byId, fill, find, reveal, slot } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/language.js";
import { mountHeadStarts } from "./head-starts.js";
import { mountResults } from "./results.js";
import { mountRoster } from "./roster.js";
import { mountSettings } from "./settings.js";
import { betweenRounds, mayTakeSeat, playerIn, variantName } from "./state.js";
import { settingsLine, timerLine, waitingLine } from "./wording.js";

/** @param {Visit} visit */
export function mountLobby(visit) {
  const { myId, send, now } = visit;
  const lobby = byId("lobby");
  const parts = [
    mountResults(visit),
    mountRoster(visit),
    mountSettings(visit),
    mountHeadStarts(visit),
  ];

  slot(lobby, "sit").onclick = visit.sit;
  slot(lobby, "hold").onclick = () => send({ type: "hold" });
  // "Start now" replaces "Stop the timer", so a double press on that must not start the race.
  slot(lobby, "start").onclick = ({ detail: presses }) => presses < 2 && send({ type: "start" });

  /** A locked room gives no seat back. @param {Room} room */
  async function leave({ settings, players }) {
    const question = find("#confirm-leaving", HTMLDialogElement);
    const othersStay = players.some(({ id, seated, bot }) => seated && !bot && id !== myId);
    reveal(question, { "stays-locked": othersStay, unlocks: !othersStay });
    if (!settings.locked || (await confirmed(question))) send({ type: "leave" });
  }

  /** @param {Room} room */
  function showReadiness(room) {
    const me = playerIn(room, myId);
    const here = room.players.filter((player) => player.seated && !player.away);
    const able = here.filter((player) => !player.practising || player.id === myId);
    const invitation =
      room.race && !betweenRounds(room) ? gettext("Play again") : gettext("I am ready");
    // A public room's timer waits for nobody.
    const retreat = room.public ? gettext("Skip this race") : gettext("Not ready yet");
    const button = slot(lobby, "ready");
    const alone = here.length === 1 && !room.public;
    const mayHurry = room.host === myId && !room.dealing;
    button.classList.toggle("primary", !me?.ready && !alone);
    byId("invite").querySelector("[data-copy]")?.classList.toggle("primary", alone);
    // The second half of an eager double press must not take the first back.
    button.onclick = ({ detail: presses }) =>
      presses < 2 && send({ type: "ready", ready: !me?.ready });
    fill(lobby, { ready: me?.ready ? retreat : invitation });
    reveal(lobby, {
      ready: Boolean(me?.seated),
      leave: Boolean(me?.seated),
      sit: mayTakeSeat(room, myId),
      hold: mayHurry && room.may_hold,
      start: mayHurry && !room.may_hold && able.length > 1,
    });
    slot(lobby, "waiting").classList.toggle("dealing", room.dealing);
    lobby.toggleAttribute("data-alone", here.filter((player) => !player.bot).length === 1);
  }

  return {
    /** @param {Room} room */
    show(room) {
      const game = room.settings.variant;
      if (!room.race) {
        const kind = room.public ? gettext("Public room") : gettext("Private room");
        fill(lobby, {
          eyebrow: room.club ? "" : kind,
          heading: variantName(game),
          subheading: settingsLine(room),
        });
        byId("players-heading").textContent = ngettext(
          "%(count)s player",
          "%(count)s players",
          room.players.length,
        );
      }
      for (const rules of lobby.querySelectorAll("[data-rules-of]")) {
        rules.toggleAttribute("hidden", rules.getAttribute("data-rules-of") !== game);
      }
      slot(lobby, "leave").onclick = () => leave(room);
      showReadiness(room);
      for (const show of parts) show(room);
    },

    /** @param {Room} room */
    tick(room) {
      const timer = timerLine(room, now());
      fill(lobby, { waiting: waitingLine(room, myId, Boolean(timer)), timer });
    },
  };
}
