/** The host's settings. Each change goes to the server, and the form shows what the room holds. */

/** @import { AddBotFrame } from "../net/frames.js" */
/** @import { Room, Visit } from "./state.js" */
import { confirmed, oncePerTap } from "../ui/dialogs.js";
import { byId, fill, find, syncRows } from "../ui/dom.js";
import { GamePicker } from "../ui/game-picker.js";
import { gettext, ngettext } from "../ui/language.js";
import { named } from "../ui/words.js";
import { betweenRounds } from "./state.js";

/** @param {Visit} visit */
export function mountSettings({ myId, send, justChanged }) {
  const form = find("#settings", HTMLFormElement);
  /** @type {Room | undefined} */
  let shown;
  const picker = find("game-picker", GamePicker, form);
  picker.addEventListener("change", () => picker.rememberChoice());
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.name === "locked" || !field.reportValidity()) return;
    if (field.name === "rounds" && shown && endsSeries(shown, Number(field.value))) {
      field.value = String(shown.settings.rounds);
      endSeries(shown.series.round);
    } else send({ type: "settings", [field.name]: settingIn(field) });
  });
  for (const button of form.querySelectorAll("[data-bot]")) {
    const strength = /** @type {AddBotFrame["strength"]} */ (button.getAttribute("data-bot"));
    button.addEventListener(
      "click",
      oncePerTap(() => send({ type: "add_bot", strength })),
    );
  }
  // The next button moves under the finger when a bot goes.
  const removeOnce = oncePerTap(remove);

  /** @param {{id: number, label: string, bot?: string | null}} player */
  async function remove({ id, label, bot }) {
    const question = find("#confirm-removal", HTMLDialogElement);
    fill(question, { question: gettext("Remove %(name)s?", { name: named(label) }) });
    if (bot || (await confirmed(question))) send({ type: "remove", player: id });
  }

  /** @param {number} played */
  async function endSeries(played) {
    const question = find("#confirm-ending", HTMLDialogElement);
    if (await confirmed(question)) send({ type: "settings", rounds: played });
  }

  /** @param {Room} room */
  return (room) => {
    shown = room;
    offerLastCall(find("[name=last_call]", HTMLSelectElement, form), room.settings.last_call);
    for (const [name, value] of Object.entries(room.settings)) {
      const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
      const beingTyped = field.type === "number" && field === document.activeElement;
      if (beingTyped || justChanged(field)) continue;
      if (name === "variant") picker.value = String(value);
      else if (typeof value === "boolean") field.checked = value;
      else if (field.value !== String(value)) field.value = String(value);
    }
    const others = room.players.filter((player) => player.seated && player.id !== myId);
    syncRows(byId("removable"), "removable-player", [...others, ...room.left], (button, player) => {
      fill(button, { label: gettext("Remove %(name)s", { name: named(player.label) }) });
      button.onclick = () => removeOnce(player);
    });
  };
}

/**
 * The lock is offered in every view, since a stranger may turn up during a race.
 * @param {Visit} visit
 */
export function mountLocks({ send, justChanged }) {
  const locks = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-lock]")]);
  for (const lock of locks) lock.onchange = () => send({ type: "settings", locked: lock.checked });
  /** @param {Room} room */
  return ({ settings }) => {
    for (const lock of locks) if (!justChanged(lock)) lock.checked = settings.locked;
  };
}

/** @param {Room} room @param {number} rounds */
function endsSeries(room, rounds) {
  return betweenRounds(room) && rounds <= room.series.round;
}

/**
 * A program may have chosen a time that the list lacks.
 * @param {HTMLSelectElement} list
 * @param {number} minutes
 */
function offerLastCall(list, minutes) {
  if (list.querySelector(`[value="${minutes}"]`)) return;
  const label = ngettext("%(count)s more minute", "%(count)s more minutes", minutes);
  list.add(new Option(label, String(minutes)));
}

/** @param {HTMLInputElement} field */
function settingIn(field) {
  if (field.type === "checkbox") return field.checked;
  return field.hasAttribute("data-number") ? Number(field.value) : field.value;
}
