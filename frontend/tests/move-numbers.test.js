import assert from "node:assert/strict";
import { test } from "node:test";
import { moveNumbers } from "../static/js/rules/move-numbers.js";

const MOVE = "t1>t2";

test("only a position on the way to the last one has a number", () => {
  assert.deepEqual(moveNumbers([MOVE, MOVE, "undo", MOVE]), [0, 1, null, 1, 2]);
  assert.deepEqual(moveNumbers([MOVE, MOVE, "restart", MOVE]), [0, null, null, 0, 1]);
});

test("a rescue that goes back into a practice's lead-in counts from there", () => {
  assert.deepEqual(moveNumbers([MOVE, "undo", "undo", MOVE]), [0, null, 0, 0, 1]);
});
