/**
 * A form with `data-post` sends its fields to the API, and the answer says where to go.
 * One with `data-game` starts that game, so it first offers the practice.
 */

import { api } from "../net/api.js";
import { offerPractice, resumeAfterReload } from "../practice/offer.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import "../ui/game-picker.js";
import { isSignedIn, playAs, postAs } from "../ui/identity.js";

const mounted = new WeakSet();

/** @param {HTMLFormElement} form */
function mount(form) {
  const { post, then = "", next = "/", forAnyone, game } = form.dataset;
  if (!post || mounted.has(form)) return;
  mounted.add(form);
  onSubmit(form, async (otherPath, fields) => {
    if (game && !(await offerPractice(game, isSignedIn()))) return;
    const { name, club, ...rest } = Object.fromEntries(fields);
    const [path, body] = [otherPath || post, { ...rest, name: club }];
    if (forAnyone === undefined && name !== undefined) await playAs(name);
    const sending = forAnyone === undefined ? api("POST", path, body) : postAs(name, path, body);
    const { attempt, code } = await sending;
    if (attempt) await leaveFor(`/attempts/${attempt}`);
    else await leaveFor(code ? `/${post.split("/")[1]}/${code}${then}` : next);
  });
  if (game) resumeAfterReload(form);
}

const mountAll = () => [...document.forms].forEach(mount);
mountAll();
document.addEventListener("parts-swapped", mountAll);
