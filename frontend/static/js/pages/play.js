/** The table for one's own game: a solo game, started or resumed here, or a given attempt. */

/** @import { BoardFrame, EndedFrame } from "../net/frames.js" */

import { api } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { practiceInHistory } from "../practice/showing.js";
import { returnWhenRaceStarts } from "../room/side-tab.js";
import { mountNewDeal, readyToPlay, startSolo } from "../solo/new-deal.js";
import { page } from "../solo/page.js";
import { mountPlay } from "../table/play.js";
import { placeAmong } from "../table/rivals.js";
import { cardsHome } from "../table/words.js";
import { byId, fill, find, reveal, slot } from "../ui/dom.js";
import { leaveFor, messageOf, onSubmit } from "../ui/forms.js";
import { whyRefused } from "../ui/identity.js";
import { gettext, ngettext } from "../ui/language.js";
import { takeLossNotice } from "../ui/loss-notice.js";
import { fetchMeaning } from "../ui/meaning.js";
import { showReview } from "../ui/review-box.js";
import { formatClock } from "../ui/words.js";

const CELEBRATION_MS = 1500;

const result = find("#result", HTMLDialogElement);
const about = byId("about");
let deal = 0;
let hasRivals = false;
/** @type {ReturnType<typeof mountPlay> | undefined} */
let table;

const openNewDeal = mountNewDeal({
  unfinished() {
    const game = table?.game();
    if (!game?.attempt.open || game.attempt.board.mode !== "solo") return null;
    return { attempt: game.attempt.id, variant: page.variant, mode: "solo", banked: game.banked };
  },
  async saved() {
    const attempt = table?.game()?.attempt;
    return !attempt?.unsaved || attempt.confirm();
  },
});

/** @param {string} reason */
function showProblem(reason, { heading = "", signedOut = false, banned = false } = {}) {
  const problem = byId("problem");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(problem, heading ? { reason, heading } : { reason });
  reveal(problem, { "sign-in": signedOut, again: !signedOut && !banned });
  slot(problem, "again").onclick = () => location.reload();
  slot(problem, "sign-in").setAttribute("href", `/account/sign-in?next=${location.pathname}`);
  problem.hidden = false;
  byId("table").hidden = byId("show-result").hidden = true;
}

/** @param {BoardFrame} board */
function describeGame({ seed, proven, unranked_because }) {
  fill(about, {
    ranking: unranked_because ?? "",
    proof: proven
      ? gettext("This deal can be solved.")
      : gettext("This deal may have no solution."),
    seed: seed ?? "",
  });
  reveal(about, { shareable: seed !== null });
  const query = new URLSearchParams({ seed: seed ?? "" });
  slot(about, "share").dataset.url = `${page.baseUrl}/play/${page.variant}?${query}`;
}

/** The result stands without it, so a failure is silent. @param {number} attempt */
async function showMeaning(attempt) {
  const lines = await fetchMeaning(attempt).catch(() => []);
  slot(result, "meaning").replaceChildren(...lines);
  reveal(result, { meaning: lines.length > 0 });
}

/** The table knows only the best few ghosts, so the server works out the place. @param {number} attempt */
async function showPlace(attempt) {
  const { place, of } = await api("GET", `/attempts/${attempt}/place`).catch(() => ({}));
  if (!place || of < 2) return;
  const standing = placeAmong(place, of);
  table?.setStanding(standing);
  // A later game changes nobody's place on the results page.
  const against = page.oneTry
    ? gettext("Your place on this deal is %(standing)s.", { standing })
    : gettext("Your place on this deal would be %(standing)s.", { standing });
  fill(result, { against });
  reveal(result, { against: true });
}

/** @param {number} attempt */
function review(attempt) {
  // The dialog grows at once, so that no button moves under a finger when the review comes.
  result.classList.toggle("roomy", !page.oneTry);
  showReview(byId("review"), { attempt, primary: !page.oneTry });
  result.addEventListener("reviewed", (event) => {
    const retries = /** @type {CustomEvent<boolean>} */ (event).detail;
    result.classList.toggle("roomy", retries);
    if (!retries || page.oneTry) return;
    slot(result, "new").classList.remove("primary");
    fill(result, { again: gettext("Start over") });
  });
}

/** The table shows fewer if cards came back from home afterwards. @param {number} home */
function bestCount(home) {
  const { cards } = page;
  return home > (table?.game()?.banked ?? home)
    ? gettext("At your best, %(home)s of %(cards)s cards home", { home, cards })
    : cardsHome(home, cards);
}

/** @param {EndedFrame} ended @param {{made: number, kept: number}} moves */
function showResult({ attempt, state, best, time_ms, ranked, unranked_because, deal: id }, moves) {
  const inChallenge = table?.game()?.attempt.board.mode === "challenge";
  // Someone else stopped the game, and a review would push that news off a phone's screen.
  const cutShort = inChallenge && state === "timed_out" && !ranked;
  // A socket that reconnects says again that the game has ended.
  if (state !== "cleared" && !cutShort && !deal) review(attempt);
  deal = id;
  showMeaning(attempt);
  if (hasRivals) showPlace(attempt);
  const score = state === "cleared" ? formatClock(time_ms) : bestCount(best);
  const count = ngettext("%(count)s move", "%(count)s moves", moves.kept);
  const stopped = inChallenge ? gettext("The challenge has ended") : gettext("Time is up");
  const unplayed =
    page.oneTry && !moves.made ? gettext("You made no move, so this game has no place.") : "";
  const caveat = unranked_because ?? unplayed;
  fill(result, {
    headline: { cleared: gettext("Solved!"), resigned: gettext("You gave up"), timed_out: stopped }[
      state
    ],
    figures: `${score} · ${count.replaceAll(" ", "\u00a0")}`,
    ranking: caveat,
  });
  reveal(result, { ranking: Boolean(caveat) });
  if (!page.oneTry) slot(result, "results").setAttribute("href", `/deals/${id}`);
  else if (caveat) fill(result, { standings: gettext("See the results") });
  setTimeout(
    () => {
      byId("show-result").hidden = false;
      if (document.querySelector("dialog[open], guided-practice")) return;
      const lost = takeLossNotice();
      fill(result, { lost });
      reveal(result, { lost: Boolean(lost) });
      result.showModal();
    },
    state === "cleared" && !page.over ? CELEBRATION_MS : 0,
  );
}

/** Someone who leaves the practice or its offer gets no cards until they ask, even after a reload. */
async function untilAskedFor() {
  const [undealt, board] = [byId("undealt"), byId("table")];
  let ready = (practiceInHistory() || !history.state?.undealt) && (await readyToPlay());
  while (!ready) {
    history.replaceState({ undealt: true }, "");
    [undealt.hidden, board.hidden] = [false, true];
    const start = slot(undealt, "start");
    start.focus();
    await new Promise((resolve) => start.addEventListener("click", resolve, { once: true }));
    [undealt.hidden, board.hidden] = [true, false];
    ready = await readyToPlay();
  }
}

async function sitDown() {
  // A link to a deal opens at once.
  if (!page.attempt && !page.seed) await untilAskedFor();
  const attempt = page.attempt ?? (await startSolo({ seed: page.seed, resume: true }));
  // Another tab has started a game since this page was made, which a fresh page will offer.
  if (!attempt) return location.reload();
  // From here on, Back and a reload can only show this game, and never deal another.
  history.replaceState(history.state, "", `/attempts/${attempt}`);
  const connection = new Connection(`/ws/attempts/${attempt}`);
  about.hidden = false;
  table = mountPlay(byId("table"), connection, {
    about,
    onNewDeal: page.oneTry ? undefined : () => openNewDeal(),
  });
  connection.on("ghosts", (frame) => {
    hasRivals = frame.ghosts.length > 0;
  });
  connection.on("board", describeGame);
  connection.on("error", ({ reason }) => table?.say(reason));
  connection.on("refused", async ({ code, reason }) =>
    showProblem(reason, await whyRefused(code, Boolean(table?.game()))),
  );
  table.onEnded(showResult);
  // Someone with an unfinished game who follows a link to another deal chooses between the two.
  if (page.attempt && page.seed) table.dealt.then(() => openNewDeal(page.seed ?? ""));
}

onSubmit(find("#next", HTMLFormElement), async (pressed) => {
  if (pressed !== "again" && !(await readyToPlay())) return;
  const attempt =
    pressed === "again"
      ? (await api("POST", `/deals/${deal}/ghost-race`)).attempt
      : await startSolo({});
  if (attempt) return leaveFor(`/attempts/${attempt}`);
  result.close();
  openNewDeal();
});

byId("show-result").addEventListener("click", () => result.showModal());
returnWhenRaceStarts();
sitDown().catch((error) => showProblem(messageOf(error)));
