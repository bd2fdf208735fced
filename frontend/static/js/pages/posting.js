/** A form with `data-post` sends its fields to the API, and the answer says where to go. */

import { api } from "../net/api.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import "../ui/game-picker.js";
import { playAs } from "../ui/identity.js";

for (const form of document.forms) {
  const { post, then = "", forAnyone } = form.dataset;
  if (!post) continue;
  onSubmit(form, async (otherPath, fields) => {
    const { name, club, ...rest } = Object.fromEntries(fields);
    if (name !== undefined || forAnyone !== undefined) await playAs(name);
    const { attempt, code } = await api("POST", otherPath || post, { ...rest, name: club });
    if (attempt) await leaveFor(`/attempts/${attempt}`);
    else await leaveFor(code ? `/${post.split("/")[1]}/${code}${then}` : "/");
  });
}
