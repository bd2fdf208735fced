import assert from "node:assert/strict";
import { test } from "node:test";
import { moveInWords, verdictOf, whoseMove } from "../static/js/review/verdict.js";
import { positionOf } from "./vectors.js";

test("a card that is home already is not said to go home", () => {
  const position = positionOf("aces-and-kings", { u1: "5S", d1: "6D", t1: "5C" });
  assert.match(moveInWords(position, "t1>d1"), /^5♣\S* home, onto 6♦/);
  assert.match(moveInWords(position, "u1>d1"), /^5♠\S* onto 6♦/);
});

test("a hint's move is not called the player's", () => {
  const review = { winnable_until: 9, own_move_number: 10, hidden: true };
  assert.equal(whoseMove(review), "Your move:");
  assert.equal(whoseMove({ ...review, hinted: true }), "The hint:");
  assert.match(verdictOf({ ...review, hinted: true }).details.join(), /You followed a hint/);
});

test("a move that is not proved to lose is compared with the solution, without blame", () => {
  const review = { winnable_until: 9, own_move_number: 10, hidden: true, clash: "It differs." };
  assert.deepEqual(verdictOf(review).details, [
    "There may be one. The solution that we found avoids that move.",
    "It differs.",
  ]);
});
