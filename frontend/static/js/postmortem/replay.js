/** The replay dialog. No card is fetched until it is opened, which keeps the page spoiler-free. */

import { api } from "../net/api.js";
import { moveNumbers } from "../rules/move-numbers.js";
import { replayOf } from "../rules/replay.js";
import { Board } from "../table/board.js";
import { byId, fill, find, reveal, slot } from "../ui/dom.js";
import { leaveFor, messageOf, onSubmit } from "../ui/forms.js";
import { playAs } from "../ui/identity.js";
import { gettext, pgettext } from "../ui/language.js";
import { toast } from "../ui/toast.js";
import { formatClock, named } from "../ui/words.js";
import { Playback } from "./playback.js";
import { kindOf, report, runOf } from "./report.js";

const dialog = find("#replay", HTMLDialogElement);
const scrubber = find("input", HTMLInputElement, dialog);
const speed = find("select", HTMLSelectElement, dialog);
const playback = new Playback(showPosition);

/** @type {Board | undefined} */
let board;
/** @type {{path: string, leadIn: number, clears: boolean, numbers: (number | null)[], showAt: (n: number) => void} | undefined} */
let shown;

const replayInAddress = () => new URLSearchParams(location.search).get("replay");

/** This page's address, with all else in it kept. @param {string | null} replay */
function addressWith(replay) {
  const address = new URL(location.href);
  if (replay) address.searchParams.set("replay", replay);
  else address.searchParams.delete("replay");
  return address;
}

/** Opens the replay that the address names, now and after Back or Forward. */
export function followAddress() {
  function follow() {
    const which = replayInAddress();
    if (which && !dialog.open) openReplay(which);
    else if (!which) dialog.close();
  }
  window.addEventListener("popstate", follow);
  follow();
}

/**
 * @param {string} which An attempt's id, or "solution".
 * @param {number} [after] Stands still after this many of the log's moves, instead of playing.
 */
export function openReplay(which, after) {
  return loadAndShow(which, after).catch((error) => toast(messageOf(error)));
}

/** @param {string} which @param {number} [after] */
async function loadAndShow(which, after) {
  const run = runOf(which);
  if (!run && which !== "solution") throw new Error(gettext("This deal has no such replay."));
  const path = run ? `/attempts/${run.attempt}` : `/deals/${report.id}/solution`;
  const recordPath = run ? `${path}/record` : path;
  const record = await api("GET", recordPath);
  const replay = await replayOf(record);
  // It shows the player's own moves, from the position that they were given.
  const leadIn = run?.lead_in ?? 0;

  const kind = run && kindOf(run);
  fill(dialog, {
    name: run ? named(run.label) : gettext("A solution"),
    kind: kind ? `${kind} ·` : "",
  });
  const download = `deal-${report.id}-${which}.json`;
  Object.assign(slot(dialog, "download"), { href: `/api/v1${recordPath}`, download });
  scrubber.max = String(replay.length - leadIn);
  dialog.showModal();
  // It is a step in the browser's history, so that Back closes it.
  if (replayInAddress()) history.replaceState(history.state, "", addressWith(which));
  else history.pushState({ overResults: true }, "", addressWith(which));

  board ??= new Board(byId("replay-board"), replay.rules);
  const clears = !run || run.state === "cleared";
  const numbers = moveNumbers(record.moves.slice(leadIn));
  shown = { path, leadIn, clears, numbers, showAt: (n) => board?.show(replay.viewAt(leadIn + n)) };
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  playback.load(replay.length - leadIn, record.times_ms?.slice(leadIn));
  playback.speed = Number(speed.value);
  playback.seek((after ?? 0) - leadIn, dialog.open && after === undefined && !calm);
}

function showPosition() {
  const { n, length, playing } = playback;
  const ms = playback.timeAt();
  shown?.showAt(n);
  const [number, total] = [shown?.numbers[n] ?? null, shown?.numbers[length] ?? 0];
  // Translators: In a replay, in place of the number of a move that the player later undid.
  const undone = number === null ? gettext("Taken back") : "";
  const time = ms === undefined ? "" : ` · ${formatClock(ms)}`;
  fill(dialog, { position: (undone || `${number} / ${total}`) + time });
  scrubber.value = String(n);
  scrubber.ariaValueText =
    undone || gettext("Move %(number)s of %(total)s", { number: number ?? 0, total });
  slot(dialog, "toggle").toggleAttribute("data-playing", playing);
  slot(dialog, "toggle").ariaLabel = playing
    ? gettext("Pause")
    : pgettext("start a replay", "Play");
  const cleared = n === length && Boolean(shown?.clears);
  reveal(dialog, { "play-on": !cleared, race: cleared });
}

scrubber.oninput = () => playback.seek(scrubber.valueAsNumber);
speed.onchange = () => {
  playback.speed = Number(speed.value);
};
slot(dialog, "toggle").onclick = () => playback.toggle();
slot(dialog, "back").onclick = () => playback.seek(playback.n - 1);
slot(dialog, "forward").onclick = () => playback.seek(playback.n + 1);
// The race is started by the page's own form, which shows any failure.
for (const name of ["close", "race"]) slot(dialog, name).onclick = () => dialog.close(name);
dialog.onclose = () => {
  playback.seek(playback.n);
  // Going back would cancel the way to a race.
  const stepsBack = history.state?.overResults && dialog.returnValue !== "race";
  dialog.returnValue = "";
  if (stepsBack) history.back();
  else history.replaceState({ ...history.state, overResults: false }, "", addressWith(null));
};

onSubmit(find("form", HTMLFormElement, dialog), async () => {
  const { n } = playback;
  playback.seek(n);
  await playAs(new FormData(find("#ghosts", HTMLFormElement)).get("name"));
  const { attempt } = await api("POST", `${shown?.path}/play-on`, { n: n + (shown?.leadIn ?? 0) });
  await leaveFor(`/attempts/${attempt}`);
});
