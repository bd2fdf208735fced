/** A form with `data-post` sends its fields to the API, and the answer says where to go. */

import { api } from "../net/api.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import "../ui/game-picker.js";
import { playAs, postAs } from "../ui/identity.js";

for (const form of document.forms) {
  const { post, then = "", forAnyone } = form.dataset;
  if (!post) continue;
  onSubmit(form, async (otherPath, fields) => {
    const { name, club, ...rest } = Object.fromEntries(fields);
    const [path, body] = [otherPath || post, { ...rest, name: club }];
    if (forAnyone === undefined && name !== undefined) await playAs(name);
    const sending = forAnyone === undefined ? api("POST", path, body) : postAs(name, path, body);
    const { attempt, code } = await sending;
    if (attempt) await leaveFor(`/attempts/${attempt}`);
    else await leaveFor(code ? `/${post.split("/")[1]}/${code}${then}` : "/");
  });
}
