/** Where a finished game was lost. */

/** @import { ReviewOptions } from "../ui/review-box.js" */
/** @import { Review } from "./verdict.js" */

import { ApiError, api } from "../net/api.js";
import { sleep } from "../net/sleep.js";
import { Playback } from "../postmortem/playback.js";
import { replayOf } from "../rules/replay.js";
import { fill, reveal, slot } from "../ui/dom.js";
import { leaveFor, messageOf, onSubmit } from "../ui/forms.js";
import { MarkedBoard } from "./marked-board.js";
import { moveInWords, verdictOf } from "./verdict.js";

const POLL_MS = 700;
const SECRET = "We show the moves once nobody else can play this deal.";

/**
 * @param {HTMLFormElement} form @param {ReviewOptions} options
 * @returns {Promise<boolean>} Whether it offers to try again.
 */
export async function fillReview(form, options) {
  const { attempt, primary = false } = options;
  reveal(form, { reload: false });
  slot(form, "retry").classList.toggle("primary", primary);
  try {
    const review = await reviewOf(attempt, form);
    if (!review) return false;
    const { headline, detail, retry } = verdictOf(review);
    const secret = !review.line && Boolean(retry);
    fill(form, { headline, detail: secret ? `${detail} ${SECRET}` : detail, retry });
    if (secret || !retry) return false;
    await showPosition(form, review, options);
    return true;
  } catch (error) {
    fill(form, { headline: "The review did not load", detail: messageOf(error) });
    reveal(form, { reload: true });
    return new Promise((resolve) => {
      slot(form, "reload").onclick = () => resolve(fillReview(form, options));
    });
  }
}

/** @param {number} attempt @param {HTMLElement} form @returns {Promise<Review | null>} Null once it is off the page. */
async function reviewOf(attempt, form) {
  for (let polls = 1; form.isConnected; polls++) {
    const answer = await api("GET", `/attempts/${attempt}/review`).catch((error) => {
      if (error instanceof ApiError && error.status === 0) return {};
      throw error;
    });
    if ("winnable_until" in answer) return answer;
    await sleep(POLL_MS * Math.ceil(polls / 10));
  }
  return null;
}

/** @param {HTMLFormElement} form @param {Review} review @param {ReviewOptions} options */
async function showPosition(form, { line = [], move, move_number, lead_in }, options) {
  const { attempt, newTab } = options;
  const record = await api("GET", `/attempts/${attempt}/record`);
  const n = move_number === null ? record.moves.length : move_number - 1;
  const moves = [...record.moves.slice(0, n), ...line];
  const { rules, viewAt } = await replayOf({ ...record, moves });
  reveal(form, { position: true, retry: true });
  const board = new MarkedBoard(slot(form, "felt"), rules);

  const way = new Playback(() => {
    const piles = viewAt(n + way.n);
    const position = { rules, piles, undoStack: [] };
    const [played, winning] = [way.n ? null : move, line.at(way.n)];
    board.show(piles, { played, winning });
    fill(form, {
      "played-label": n < lead_in ? "The move made:" : "Your move:",
      played: played ? moveInWords(position, played) : "",
      "winning-label": way.n ? `${way.n + 1} of ${line.length}:` : "A good move:",
      winning: winning ? moveInWords(position, winning) : "",
      toggle: way.playing ? "Pause" : "Show the way",
    });
    reveal(form, { "played-key": Boolean(played), "winning-key": Boolean(winning) });
  });
  way.load(line.length, undefined);
  way.seek(0);
  slot(form, "toggle").onclick = () => way.toggle();
  slot(form, "back").onclick = () => way.seek(way.n - 1);
  slot(form, "forward").onclick = () => way.seek(way.n + 1);

  onSubmit(form, async () => {
    // A browser opens a tab only during the press itself.
    const tab = newTab ? window.open() : null;
    const practice = await api("POST", `/attempts/${attempt}/play-on`, { n }).catch((error) => {
      tab?.close();
      throw error;
    });
    const url = new URL(`/attempts/${practice.attempt}`, location.href).href;
    if (tab) tab.location.replace(url);
    else await leaveFor(url);
  });
}
