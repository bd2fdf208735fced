import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowsApart } from "../static/js/review/arrows.js";

/** The arrow's start, middle and tip. */
function pointsOf(path) {
  const [x1, y1, cx, cy, x2, y2] = path.match(/-?[\d.]+(e-\d+)?/g).map(Number);
  return [
    [x1, y1],
    [(x1 + 2 * cx + x2) / 4, (y1 + 2 * cy + y2) / 4],
    [x2, y2],
  ];
}

test("two arrows between the same piles never touch, whichever way each points", () => {
  for (const to of [
    [40, 0],
    [-300, 0],
    [0, 60],
    [130, -170],
  ]) {
    const span = [[0, 0], to];
    for (const other of [span, [to, [0, 0]]]) {
      const [first, second] = arrowsApart(span, other).map(pointsOf);
      for (const [x1, y1] of first)
        for (const [x2, y2] of second) assert.ok(Math.hypot(x1 - x2, y1 - y2) > 12);
    }
  }
});

test("arrows that lie side by side bend away from each other", () => {
  const [upper, lower] = [
    [
      [0, 0],
      [200, 0],
    ],
    [
      [200, 30],
      [0, 30],
    ],
  ];
  const [first, second] = arrowsApart(upper, lower).map(pointsOf);
  assert.ok(first[1][1] < 0 && second[1][1] > 30);
});
