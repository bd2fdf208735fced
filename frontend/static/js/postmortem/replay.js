/** The replay dialog. No card is fetched until it is opened, which keeps the page spoiler-free. */

import { api, ensurePlayer } from "../net/api.js";
import { replayOf } from "../rules/replay.js";
import { Board } from "../table/board.js";
import { byId, fill, find, reveal, slot } from "../ui/dom.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import { formatClock } from "../ui/words.js";
import { Playback } from "./playback.js";
import { nameOf, report, runOf } from "./report.js";

const dialog = find("#replay", HTMLDialogElement);
const scrubber = find("input", HTMLInputElement, dialog);
const speed = find("select", HTMLSelectElement, dialog);
const playback = new Playback(showPosition);

/** @type {Board | undefined} */
let board;
/** @type {{path: string, leadIn: number, clears: boolean, showAt: (n: number) => void} | undefined} */
let shown;

/**
 * @param {string} which An attempt's id, or "solution".
 * @param {number} [after] Stands still after this many of the log's moves, instead of playing.
 */
export async function openReplay(which, after) {
  const run = runOf(which);
  if (!run && which !== "solution") throw new Error("That replay is not one of this deal's.");
  const path = run ? `/attempts/${run.attempt}` : `/deals/${report.id}/solution`;
  const recordPath = run ? `${path}/record` : path;
  const record = await api("GET", recordPath);
  const replay = await replayOf(record);
  // It shows the player's own moves, from the position that they were given.
  const leadIn = run?.lead_in ?? 0;

  fill(dialog, { name: run ? nameOf(run) : "A solution" });
  const download = `deal-${report.id}-${which}.json`;
  Object.assign(slot(dialog, "download"), { href: `/api/v1${recordPath}`, download });
  scrubber.max = String(replay.length - leadIn);
  dialog.showModal();
  history.replaceState(null, "", `?replay=${which}`);

  board ??= new Board(byId("replay-board"), replay.rules);
  const clears = !run || run.state === "cleared";
  shown = { path, leadIn, clears, showAt: (n) => board?.show(replay.viewAt(leadIn + n)) };
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  playback.load(replay.length - leadIn, record.times_ms?.slice(leadIn));
  playback.speed = Number(speed.value);
  playback.seek((after ?? 0) - leadIn, dialog.open && after === undefined && !calm);
}

function showPosition() {
  const { n, length, playing } = playback;
  const ms = playback.timeAt();
  shown?.showAt(n);
  fill(dialog, { position: `${n} / ${length}${ms === undefined ? "" : ` · ${formatClock(ms)}`}` });
  scrubber.value = String(n);
  scrubber.ariaValueText = `Move ${n} of ${length}`;
  slot(dialog, "toggle").toggleAttribute("data-playing", playing);
  slot(dialog, "toggle").ariaLabel = playing ? "Pause" : "Play";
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
for (const name of ["close", "race"]) slot(dialog, name).onclick = () => dialog.close();
dialog.onclose = () => {
  playback.seek(playback.n);
  history.replaceState(null, "", location.pathname);
};

onSubmit(find("form", HTMLFormElement, dialog), async () => {
  const { n } = playback;
  playback.seek(n);
  await ensurePlayer();
  const { attempt } = await api("POST", `${shown?.path}/play-on`, { n: n + (shown?.leadIn ?? 0) });
  await leaveFor(`/attempts/${attempt}`);
});
