/** Shows a review's winning line, one plan at a time, with a caption for each move. */

/** @import { replayOf } from "../rules/replay.js" */
/** @import { Review, Step } from "./verdict.js" */

import { Playback } from "../postmortem/playback.js";
import { fill, find, reveal, slot } from "../ui/dom.js";
import { sentences } from "../ui/joining.js";
import { gettext } from "../ui/language.js";
import { writeMarked } from "../ui/marked-card.js";
import { MarkedBoard } from "./marked-board.js";
import { moveInWords, verdictOf, whoseMove } from "./verdict.js";

/** Each move has a caption. */
const READING_MS = 2400;

/**
 * @param {HTMLElement} form @param {Review} review
 * @param {Pick<Awaited<ReturnType<typeof replayOf>>, "rules" | "viewAt">} replay Counted from the line's start.
 * @param {(n: number) => void} onShown Told how many of the line's moves have been made.
 */
export function showWay(form, review, { rules, viewAt }, onShown) {
  const { line = [], plans = [] } = review;
  /** For each move, its plan's index. */
  const planOf = plans.flatMap(({ moves }, index) => moves.map(() => index));
  const steps = plans.flatMap((plan) => plan.steps);
  const board = new MarkedBoard(slot(form, "felt"), rules);
  const slider = find("input", HTMLInputElement, form);
  const speed = find("select", HTMLSelectElement, form);
  let playedFrom = 0;

  const way = new Playback(() => {
    const { n, playing } = way;
    const step = steps.at(n);
    const startsPlan = planOf[n] !== planOf[n - 1];
    // It waits before each plan, so that there is time to read.
    if (playing && startsPlan && n !== playedFrom) return way.seek(n);
    const position = { rules, piles: viewAt(n), undoStack: [] };
    const [played, winning] = [n ? null : review.move, line.at(n)];
    board.show(position.piles, { played, winning, target: step?.target });
    fill(form, {
      "played-label": whoseMove(review),
      played: played ? moveInWords(position, played) : "",
      progress: step ? progressAt(planOf, n) : gettext("Solved! Every card is home."),
      winning: step?.action ?? "",
      toggle: toggleLabel(way),
    });
    const aim = Boolean(step?.target);
    writeMarked(slot(form, "why"), step?.why ?? "", { aim: aim && !step?.goal });
    writeMarked(slot(form, "goal"), step?.goal ?? "", { aim });
    showVerdict(form, review, n === 0);
    reveal(form, { "played-key": Boolean(played), progress: !played });
    slot(form, "winning-key").style.visibility = winning ? "" : "hidden";
    linkTechnique(slot(form, "technique"), step?.technique);
    slider.value = String(n);
    onShown(n);
  });

  const label = find("b", HTMLElement, slot(form, "winning-key")).textContent;
  const captions = steps.map(({ action, why, goal, technique }) =>
    sentences([label, action, why, goal, technique?.name]),
  );
  slot(form, "caption").dataset.longest = captions.sort((a, b) => b.length - a.length)[0];
  slider.max = String(line.length);
  slider.oninput = () => way.seek(slider.valueAsNumber);
  speed.onchange = () => {
    way.speed = Number(speed.value);
  };
  slot(form, "toggle").onclick = () => {
    playedFrom = way.n;
    if (way.n === way.length) way.seek(0);
    else way.toggle();
  };
  slot(form, "back").onclick = () => way.seek(way.n - 1);
  slot(form, "forward").onclick = () => way.seek(way.n + 1);
  way.load(
    line.length,
    line.map((_, index) => (index + 1) * READING_MS),
  );
  way.seek(0);
  return way;
}

/**
 * The verdict is about the first position only. Its space is kept, so that no button moves.
 * @param {HTMLElement} form @param {Review} review @param {boolean} shown
 */
function showVerdict(form, review, shown) {
  const verdict = slot(form, "verdict");
  verdict.style.minHeight = shown ? "" : `${verdict.getBoundingClientRect().height}px`;
  // Translators: A heading over the moves of a solution.
  fill(form, { headline: shown ? verdictOf(review).headline : gettext("A solution") });
  reveal(form, { details: shown });
}

/** @param {number[]} planOf @param {number} n */
function progressAt(planOf, n) {
  const [first, last] = [planOf.indexOf(planOf[n]), planOf.lastIndexOf(planOf[n])];
  const total = new Set(planOf).size;
  const plan = gettext("Plan %(number)s of %(total)s", { number: planOf[n] + 1, total });
  const count = { step: n - first + 1, steps: last - first + 1 };
  return first === last ? plan : `${plan} · ${gettext("Step %(step)s of %(steps)s", count)}`;
}

/** @param {Playback} way */
function toggleLabel({ n, length, playing }) {
  if (playing) return gettext("Pause");
  if (n === length) return gettext("Back to the start");
  // Translators: A button that plays the moves of a solution.
  return n ? gettext("Show this plan") : gettext("Show the way");
}

/** @param {HTMLElement} link @param {Step["technique"] | undefined} technique */
export function linkTechnique(link, technique) {
  link.hidden = !technique;
  if (technique) Object.assign(link, { href: technique.url, textContent: technique.name });
}
