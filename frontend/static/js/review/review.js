/** Where a finished game was lost. */

/** @import { ReviewOptions } from "../ui/review-box.js" */
/** @import { Review } from "./verdict.js" */

import { ApiError, api } from "../net/api.js";
import { sleep } from "../net/sleep.js";
import { replayOf } from "../rules/replay.js";
import { fill, reveal, slot } from "../ui/dom.js";
import { leaveFor, messageOf, onSubmit } from "../ui/forms.js";
import { sentences } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { verdictOf } from "./verdict.js";
import { linkTechnique, showWay } from "./way.js";

const POLL_MS = 700;
const SECRET = gettext("We show the moves once nobody else can play this deal.");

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
    const { headline, details, retry } = verdictOf(review);
    const secret = !review.line && Boolean(retry);
    fill(form, { headline, detail: sentences([...details, secret && SECRET]) });
    linkTechnique(slot(form, "lesson"), review.technique);
    if (secret || !retry) return false;
    await showPosition(form, review, options);
    return true;
  } catch (error) {
    fill(form, { headline: gettext("The review did not load"), detail: messageOf(error) });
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
async function showPosition(form, review, { attempt, newTab }) {
  const { line = [], move_number } = review;
  const record = await api("GET", `/attempts/${attempt}/record`);
  const n = move_number === null ? record.moves.length : move_number - 1;
  const moves = [...record.moves.slice(0, n), ...line];
  const { rules, viewAt } = await replayOf({ ...record, moves });
  reveal(form, { position: true, retry: true });
  /** The moves that lead to the position to play on from. @type {string[]} */
  let onward = [];
  const way = showWay(form, review, { rules, viewAt: (made) => viewAt(n + made) }, (made) => {
    const solved = made === line.length;
    onward = solved ? [] : line.slice(0, made);
    const fromStart = solved ? gettext("Try it yourself") : verdictOf(review).retry;
    fill(form, { retry: onward.length ? gettext("Play on from here") : fromStart });
  });

  onSubmit(form, async () => {
    way.seek(way.n);
    // A browser opens a tab only during the press itself.
    const tab = newTab ? window.open() : null;
    const practice = await api("POST", `/attempts/${attempt}/play-on`, { n, onward }).catch(
      (error) => {
        tab?.close();
        throw error;
      },
    );
    const url = new URL(`/attempts/${practice.attempt}`, location.href).href;
    if (tab) tab.location.replace(url);
    else await leaveFor(url);
  });
}
