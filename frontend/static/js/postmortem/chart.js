/** The chart of everyone's banked cards, with its legend and the story of the lead. */

/** @import { Run } from "./report.js" */
/** @import { TurningPoint } from "./turning-points.js" */
import { appendLine, byId, fill, find, reveal, slot, syncRows } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/language.js";
import { formatClock } from "../ui/words.js";
import { plot } from "./plot.js";
import { everyRun, nameOf, report, runOf } from "./report.js";
import { followTurningPoints } from "./turning-points.js";

const COLOURS = 10;
const EMBLEMS = [...Array(12).keys()];

/** @param {HTMLElement} panel */
export function mountChart(panel) {
  const svg = find("svg", SVGSVGElement, panel);
  const coloured = worthAColour();
  const colours = emblemsOf(coloured);

  /** @param {number | null} ms A moment, or null for each player's best, as in the results. */
  function showLegend(ms) {
    fill(panel, {
      moment: ms === null ? "" : gettext("After %(time)s", { time: formatClock(ms) }),
    });
    const entries = coloured.map((run) => ({ id: run.attempt, run }));
    syncRows(byId("legend"), "legend-entry", entries, (entry, { id, run }) => {
      Object.assign(entry.dataset, { run: id, series: "", emblem: colours.get(id) });
      entry.toggleAttribute("data-late", report.latecomers.includes(run));
      fill(entry, {
        name: nameOf(run),
        count: ms === null ? run.best : (run.timeline.findLast(([at]) => at <= ms)?.[1] ?? 0),
      });
    });
  }

  /** @type {TurningPoint[]} */
  let turningPoints = [];
  function draw() {
    const { pointAt } = plot(svg, colours, turningPoints);
    showLegend(null);
    /** @param {PointerEvent} event */
    const read = (event) => showLegend(pointAt(event.clientX - svg.getBoundingClientRect().x));
    const stopReading = () => showLegend(pointAt(null));
    svg.onpointerdown = svg.onpointermove = read;
    svg.onpointercancel = stopReading;
    // A finger leaves as it lifts, so its reading stays until it touches something else.
    svg.onpointerleave = ({ pointerType }) => pointerType !== "touch" && stopReading();
    panel.onpointerdown = ({ target }) =>
      svg.contains(/** @type {Node} */ (target)) || stopReading();
  }
  new ResizeObserver(draw).observe(svg);
  if (report.mode === "race" && report.runs.some((run) => run.state !== "cleared"))
    followTurningPoints(report.id, (points) => {
      turningPoints = points;
      /** @param {string} then */
      const has = (then) => points.some((point) => point.then === then);
      reveal(panel, { "lost-key": has("lost"), "unknown-key": has("unknown") });
      draw();
    });
  showLeads(panel);

  // Pointing at a player in the standings or the legend picks out their line.
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const row = target instanceof Element ? target.closest("tr, li") : null;
      const picked = row?.getAttribute("data-run");
      for (const shape of svg.querySelectorAll("[data-run]")) {
        shape.toggleAttribute("data-picked", shape.getAttribute("data-run") === picked);
      }
    });
  }
}

/**
 * Racers keep the emblems that they had in the room. The rest get those that are left.
 * @param {Run[]} runs
 */
function emblemsOf(runs) {
  const spare = EMBLEMS.filter((emblem) => !runs.some((run) => run.emblem === emblem));
  return new Map(runs.map((run) => [run.attempt, run.emblem ?? spare.shift() ?? 0]));
}

/** The best runs and the viewer's own. The rest are drawn in grey. */
function worthAColour() {
  const own = runOf(document.querySelector("tr.you")?.getAttribute("data-run") ?? undefined);
  const best = everyRun.slice(0, COLOURS);
  return own && !best.includes(own) ? [...best.slice(0, -1), own] : best;
}

/** @param {HTMLElement} panel */
function showLeads(panel) {
  reveal(panel, { "lead-list": report.leads.length > 1 });
  for (const { at_ms: ms, attempt, banked } of report.leads) {
    const line = ngettext(
      "%(time)s: %(name)s went ahead with %(count)s card.",
      "%(time)s: %(name)s went ahead with %(count)s cards.",
      banked,
      { time: formatClock(ms), name: nameOf(/** @type {Run} */ (runOf(attempt))) },
    );
    appendLine(find("ol", HTMLElement, slot(panel, "lead-list")), "li", line);
  }
}
