/** Draws banked cards over time into an SVG element, at its size on the screen. */

/** @import { Run } from "./report.js" */
/** @import { TurningPoint } from "./turning-points.js" */
import { byId, syncRows } from "../ui/dom.js";
import { formatClock } from "../ui/words.js";
import { everyRun, report } from "./report.js";

const MARGIN = { top: 10, right: 24, bottom: 24, left: 30 };
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 21600, 86400, 604800];
const PIXELS_A_TICK = 64;
const EMBLEM_SIZE = 19;

/**
 * @param {SVGSVGElement} svg
 * @param {Map<number, number>} colours The emblem of each attempt that has a colour.
 * @param {TurningPoint[]} turningPoints
 */
export function plot(svg, colours, turningPoints) {
  const { width, height } = svg.getBoundingClientRect();
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const times = [
    ...everyRun.map((run) => lastPoint(run)[0]),
    ...turningPoints.map(({ at_ms }) => at_ms ?? 0),
  ];
  const lastMs = Math.max(1000, ...times);
  /** @param {number} ms */
  const x = (ms) => MARGIN.left + (ms / lastMs) * (right - MARGIN.left);
  /** @param {number} cards */
  const y = (cards) => bottom - (cards / report.cards) * (bottom - MARGIN.top);

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  function draw(tag, attributes, text = "") {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    shape.textContent = text;
    return svg.appendChild(shape);
  }

  /** @param {number} attempt */
  const series = (attempt) => ({
    "data-run": attempt,
    "data-series": colours.has(attempt) ? "" : "rest",
    "data-emblem": colours.get(attempt) ?? "",
  });

  svg.replaceChildren();
  for (let cards = 0; cards <= report.cards; cards += report.cards / 4) {
    draw("line", { x1: MARGIN.left, x2: right, y1: y(cards), y2: y(cards) });
    draw("text", { x: MARGIN.left - 6, y: y(cards) + 4, "text-anchor": "end" }, String(cards));
  }
  const tick =
    TICK_SECONDS.find((seconds) => x(seconds * 1000) - x(0) >= PIXELS_A_TICK) ?? Infinity;
  for (let ms = 0; x(ms) <= right; ms += tick * 1000) {
    draw("text", { x: x(ms), y: height - 6, "text-anchor": "middle" }, formatClock(ms));
  }

  // The best are drawn last, so that they lie on top.
  for (const run of everyRun.toReversed()) {
    const [[, dealt], ...changes] = run.timeline;
    const steps = changes.map(([ms, cards]) => `H${x(ms).toFixed(1)}V${y(cards).toFixed(1)}`);
    const line = draw("path", {
      d: `M${x(0)} ${y(dealt)}${steps.join("")}H${right}`,
      ...series(run.attempt),
    });
    line.toggleAttribute("data-late", report.latecomers.includes(run));
  }
  for (const lead of report.leads.slice(1)) {
    draw("circle", { cx: x(lead.at_ms), cy: y(lead.banked), r: 3.5, ...series(lead.attempt) });
  }
  for (const { attempt, then, at_ms, banked } of turningPoints) {
    if (at_ms === null) continue;
    const place = { x: x(at_ms), y: y(banked), class: "turning", ...series(attempt) };
    draw("text", place, then === "lost" ? "×" : "?");
  }

  // Emblems at the ends of the lines tell them apart without colour, where no name would fit.
  const ends = everyRun
    .filter((run) => colours.has(run.attempt))
    .map((run) => ({ id: run.attempt, top: y(lastPoint(run)[1]) }))
    .sort((a, b) => a.top - b.top);
  for (const [index, end] of ends.entries()) {
    const highest = index ? ends[index - 1].top + EMBLEM_SIZE : 0;
    end.top = Math.min(
      Math.max(end.top, highest),
      bottom - (ends.length - 1 - index) * EMBLEM_SIZE,
    );
  }
  syncRows(byId("line-ends"), "line-end", ends, (emblem, { id, top }) => {
    emblem.dataset.emblem = String(colours.get(id));
    emblem.style.top = `${top}px`;
  });

  const cursor = draw("line", {
    class: "cursor",
    y1: MARGIN.top,
    y2: bottom,
    visibility: "hidden",
  });
  return {
    /**
     * Puts the cursor at this distance from the left, or hides it, and returns the time there, if any.
     * @param {number | null} left
     */
    pointAt(left) {
      const at = Math.min(right, Math.max(MARGIN.left, left ?? right));
      cursor.setAttribute("transform", `translate(${at})`);
      cursor.setAttribute("visibility", left === null ? "hidden" : "visible");
      return left === null ? null : ((at - MARGIN.left) / (right - MARGIN.left)) * lastMs;
    },
  };
}

/** @param {Run} run */
function lastPoint({ timeline }) {
  return timeline[timeline.length - 1];
}
