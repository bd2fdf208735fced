/** The practice in a room. The offer blocks nothing, and no race starts for someone who takes it. */

/** @import { Room, Visit } from "./state.js" */
import { gameTaughtFor, isNewTo, offerDialog, wordOffer } from "../practice/offer.js";
import { leavePractice, noteOffered, practise } from "../practice/showing.js";
import { byId, find, reveal, slot } from "../ui/dom.js";
import { messageOf } from "../ui/forms.js";
import { gettext } from "../ui/language.js";
import { toast } from "../ui/toast.js";
import { playerIn } from "./state.js";

/** @param {Visit} visit */
export function mountPracticeOffer({ myId, send }) {
  const dialog = offerDialog();
  /** The game of the next race, if it has a practice. */
  let game = "";
  let unanswered = false;
  /** What the server should hold, or null once it agrees that they are back. A reload ends a practice. @type {boolean | null} */
  let practising = false;
  /** @type {Room | undefined} */
  let latest;

  function answer() {
    if (unanswered) noteOffered(game);
    unanswered = false;
  }

  async function learn() {
    if (practising) return;
    practising = true;
    show();
    try {
      await practise(game, gettext("Back to the room"));
      unanswered = false;
    } catch (error) {
      toast(messageOf(error));
    }
    practising = false;
    show();
  }

  /** @param {string} next */
  async function changeGame(next) {
    game = next;
    wordOffer(game);
    unanswered = false;
    reveal(byId("lobby"), { practice: Boolean(next) });
    if (next && (await isNewTo(next, true)) && next === game) unanswered = true;
    show();
  }

  function show(room = latest) {
    latest = room;
    if (!room) return;
    const me = playerIn(room, myId);
    const next = gameTaughtFor(room.settings.variant) ?? "";
    if (next !== game) changeGame(next);
    // The race may have begun just before the server heard of the practice.
    if (me?.state === "playing") leavePractice();
    // Saying that you are ready declines. A public room's racers arrive ready.
    if (me?.state === "playing" || (me?.ready && !room.public)) answer();
    dialog.open = unanswered && Boolean(me?.seated);
    if (practising === null || !me?.seated) return;
    if (me.practising !== practising) send({ type: "practising", practising });
    else if (!practising) practising = null;
  }

  find("form", HTMLFormElement, dialog).onsubmit = (event) => {
    event.preventDefault();
    if (event.submitter?.getAttribute("value") === "yes") return learn();
    answer();
    show();
  };
  slot(byId("lobby"), "practice").onclick = learn;
  return show;
}
