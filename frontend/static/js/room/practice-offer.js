/** The practice in a room. No race starts for someone who takes it, or has yet to answer the offer. */

/** @import { Room, Visit } from "./state.js" */
import { gameTaughtFor, isNewTo, offerDialog, wordOffer } from "../practice/offer.js";
import {
  leavePractice,
  noteOffered,
  offeredGames,
  practiceInHistory,
  practise,
} from "../practice/showing.js";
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
  /** Whether the question is open, or null until it is known whether to ask. @type {boolean | null} */
  let asking = false;
  let learning = false;
  /** What the server was last told, or null once it agrees that they are back. @type {boolean | null} */
  let told = false;
  /** @type {Room | undefined} */
  let latest;

  function decline() {
    if (asking) noteOffered(game);
    show();
  }

  async function learn(entry = { game }) {
    if (learning) return;
    learning = true;
    show();
    await practise(entry, gettext("Back to the room")).catch((error) => toast(messageOf(error)));
    learning = false;
    show();
  }

  /** @param {string} next */
  async function changeGame(next) {
    game = next;
    wordOffer(game);
    asking = null;
    reveal(byId("lobby"), { practice: Boolean(next) });
    const isNew = await (next && isNewTo(next, true));
    if (next === game) asking = Boolean(isNew);
    show();
  }

  function show(room = latest) {
    if (learning && room?.phase === "countdown" && latest?.phase !== "countdown")
      toast(gettext("The others have started a race. Your seat is kept."));
    latest = room;
    if (!room) return;
    const me = playerIn(room, myId);
    const next = gameTaughtFor(room.settings.variant) ?? "";
    if (next !== game) changeGame(next);
    const playing = me?.state === "playing";
    // The race may have begun just before the server heard of the practice.
    if (playing) leavePractice();
    // Saying that you are ready declines. A public room's racers arrive ready.
    if (asking && me?.ready && !room.public) noteOffered(game);
    if (asking && (playing || offeredGames().includes(game))) asking = false;
    dialog.open = Boolean(asking && me?.seated);
    const practising = learning || asking;
    if (me?.seated && practising !== null) tell(practising, me.practising);
  }

  /**
   * Once they are back this tab says no more, so that it never argues with one that is practising.
   * @param {boolean} practising @param {boolean} held What the server last showed.
   */
  function tell(practising, held) {
    if (!practising && told === null) return;
    const agreed = practising ? held : !held && !told;
    if (!agreed) send({ type: "practising", practising });
    told = agreed && !practising ? null : practising;
  }

  find("form", HTMLFormElement, dialog).onsubmit = (event) => {
    event.preventDefault();
    if (event.submitter?.getAttribute("value") === "yes") learn();
    else decline();
  };
  slot(byId("lobby"), "practice").onclick = () => learn();
  // Before the button's own action, or the host would start a race without themselves.
  slot(byId("lobby"), "start").addEventListener("click", decline, { capture: true });
  const interrupted = practiceInHistory();
  if (interrupted) learn(interrupted);
  return show;
}
