/** The big screen: follows a room's socket that only watches, and keeps the display lit. */

/** @import { Room } from "../room/state.js" */
import { Connection } from "../net/connection.js";
import { mountReactions } from "../room/reactions.js";
import { playerIn, translateRoom } from "../room/state.js";
import { mountStage } from "../screen/stage.js";
import { keepAwake } from "../table/wake-lock.js";
import { byId, slot } from "../ui/dom.js";
import { refreshParts } from "../ui/live-parts.js";

const TICK_MS = 200;
const BUTTON_SHOWN_MS = 8000;

const screen = byId("screen");
const connection = new Connection(`/ws/screens/${screen.dataset.code}`);
const stage = mountStage(screen, () => connection.serverNow());
const showReaction = mountReactions({ send: (frame) => connection.send(frame) });

/** @type {Room | null} */
let room = null;

connection.on("room", (next) => {
  // The QR code follows these, and either may have changed while the link was down.
  if (room?.code !== next.code || room.settings.locked !== next.settings.locked) refreshParts();
  translateRoom(next);
  room = next;
  stage.show(room);
});
connection.on("progress", ({ banked }) => {
  if (room?.phase !== "racing") return;
  for (const player of room.players) player.banked = banked[player.id] ?? player.banked;
  stage.show(room);
});
connection.on("reaction", ({ player, emoji }) => {
  const label = room && playerIn(room, player)?.label;
  if (label) showReaction(label, emoji);
});
connection.on("offline", () => {
  byId("offline").hidden = false;
  room = null;
});
connection.on("online", () => byId("offline").setAttribute("hidden", ""));
// The page's address then says why.
connection.on("refused", () => location.reload());
setInterval(() => room && stage.tick(room), TICK_MS);
keepAwake(true);

// A browser fills the display only at a press. The buttons show while someone is at the controls.
const controls = byId("controls");
const enlarge = slot(screen, "enlarge");
let hiding = 0;

function showControls() {
  enlarge.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  clearTimeout(hiding);
  controls.classList.remove("unattended");
  hiding = setTimeout(() => controls.classList.add("unattended"), BUTTON_SHOWN_MS);
}

enlarge.onclick = () => document.documentElement.requestFullscreen().catch(() => {});
for (const event of ["pointermove", "keydown", "fullscreenchange"]) {
  document.addEventListener(event, showControls);
}
showControls();
