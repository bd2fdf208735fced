import assert from "node:assert/strict";
import { test } from "node:test";
import { moveInWords } from "../static/js/review/verdict.js";
import { positionOf } from "./vectors.js";

test("a card that is home already is not said to go home", () => {
  const position = positionOf("aces-and-kings", { u1: "5S", d1: "6D", t1: "5C" });
  assert.match(moveInWords(position, "t1>d1"), /^5♣\S* home, onto 6♦/);
  assert.match(moveInWords(position, "u1>d1"), /^5♠\S* onto 6♦/);
});
