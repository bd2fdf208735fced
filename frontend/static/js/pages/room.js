import { takeSeat } from "../room/join.js";
import { mountScreenLink } from "../room/screen-link.js";
import { enterRoom } from "../room/visit.js";
import { byId, find, slot } from "../ui/dom.js";
import { onSubmit } from "../ui/forms.js";
import { playAs, reloadUnlessStill } from "../ui/identity.js";

const { code = "", seatedAs } = byId("room").dataset;

let entered = false;

/** @param {number} player */
function enter(player) {
  if (entered) return;
  entered = true;
  enterRoom(code, player);
  reloadUnlessStill(player);
}

mountScreenLink(code);
if (seatedAs) enter(Number(seatedAs));

onSubmit(find("#join form", HTMLFormElement), async (pressed, fields) => {
  const { id } = await playAs(fields.get("name"));
  slot(byId("turned-away"), "watch").onclick = () => enter(id);
  if (pressed === "watch" || (await takeSeat(code))) enter(id);
});
