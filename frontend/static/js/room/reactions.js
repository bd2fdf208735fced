/** One-tap reactions: sending them, and showing everyone's for a moment. */

/** @import { ReactFrame } from "../net/frames.js" */
/** @import { Visit } from "./state.js" */
import { appendLine, byId } from "../ui/dom.js";
import { named } from "../ui/words.js";

const SHOWN_MS = 3000;
const MAX_SHOWN = 4;

/** @param {Pick<Visit, "send">} visit */
export function mountReactions({ send }) {
  for (const button of document.querySelectorAll("[data-react]")) {
    const emoji = /** @type {ReactFrame["emoji"]} */ (button.getAttribute("data-react"));
    button.addEventListener("click", () => send({ type: "react", emoji }));
  }
  const stream = byId("reactions");

  /**
   * @param {string} label
   * @param {string} emoji
   */
  return (label, emoji) => {
    const bubble = appendLine(stream, "p", `${emoji} ${named(label)}`);
    if (stream.childElementCount > MAX_SHOWN) stream.firstElementChild?.remove();
    setTimeout(() => bubble.remove(), SHOWN_MS);
  };
}
