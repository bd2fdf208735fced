import { api } from "../net/api.js";
import { find } from "../ui/dom.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import { GamePicker } from "../ui/game-picker.js";
import { playAs } from "../ui/identity.js";

const picker = find("game-picker", GamePicker);
/** Races start on Sprint and solo games on Full, so solo shows a size of its own. */
const soloSize = find("#solo-size", HTMLSelectElement);

function showChoice() {
  const learn = find("#learn", HTMLAnchorElement);
  learn.href = `/rules/${picker.game}`;
  find("span", HTMLElement, learn).textContent = ` ${picker.nameOf(picker.game)}`;
  for (const option of soloSize.options) option.disabled = !picker.slugAt(option.value);
  if (!picker.slugAt(soloSize.value)) soloSize.selectedIndex = 0;
}

picker.recallChoice();
showChoice();

picker.addEventListener("change", () => {
  picker.rememberChoice();
  showChoice();
});
// A press on the size that is already chosen changes nothing, but still says what is wanted.
picker.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "size") soloSize.value = target.value;
});

onSubmit(find("#start", HTMLFormElement), async (pressed, fields) => {
  const variant = pressed === "solo" ? picker.slugAt(soloSize.value) : picker.value;
  await playAs(fields.get("name"));
  if (pressed === "solo") return leaveFor(`/play/${variant}`);
  const { code } = await api("POST", pressed === "room" ? "/rooms" : "/race-now", { variant });
  await leaveFor(`/r/${code}`);
});
