import { api } from "../net/api.js";
import { offerPractice, resumeAfterReload } from "../practice/offer.js";
import { find } from "../ui/dom.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import { GamePicker } from "../ui/game-picker.js";
import { isSignedIn, playAs } from "../ui/identity.js";

const picker = find("game-picker", GamePicker);
picker.recallChoice();
picker.addEventListener("change", () => picker.rememberChoice());

const form = find("#start", HTMLFormElement);
onSubmit(form, async (pressed, fields) => {
  const variant = picker.value;
  // A private room has no timer yet, so it makes the offer itself, while friends are arriving.
  if (pressed !== "room" && !(await offerPractice(variant, isSignedIn()))) return;
  await playAs(fields.get("name"));
  if (pressed === "solo") return leaveFor(`/play/${variant}`);
  const { code } = await api("POST", pressed === "room" ? "/rooms" : "/race-now", { variant });
  await leaveFor(`/r/${code}`);
});
resumeAfterReload(form);
