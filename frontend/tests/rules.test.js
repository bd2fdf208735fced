import assert from "node:assert/strict";
import { test } from "node:test";
import { legalMoves, objection } from "../static/js/rules/legal.js";
import { formatMove, parseMove } from "../static/js/rules/moves.js";
import { bankedIn, layOut, learn, play, viewOf } from "../static/js/rules/position.js";
import { refusal } from "../static/js/table/words.js";
import { positionOf, variants } from "./vectors.js";

for (const [slug, { rules, games }] of Object.entries(variants)) {
  test(`${slug}: knowing only what it is shown, it allows and does what the engine does`, () => {
    for (const { view, turns } of games) {
      let position = { rules, piles: view, undoStack: [] };
      for (const turn of turns) {
        assert.deepEqual(legalMoves(position).map(formatMove).sort(), turn.legal);
        position = learn(play(position, turn.move), turn.changed);
        assert.deepEqual(viewOf(position), turn.view);
        assert.deepEqual(position.undoStack.at(-1) ?? null, turn.step);
        assert.equal(bankedIn(position), turn.banked);
      }
    }
  });

  test(`${slug}: a record replays with the same cards hidden`, () => {
    for (const { opening, view, turns } of games) {
      let position = layOut(rules, opening);
      assert.deepEqual(viewOf(position), view);
      for (const turn of turns) {
        position = play(position, turn.move);
        assert.deepEqual(viewOf(position), turn.view);
      }
    }
  });

  test(`${slug}: moves made ahead of their acks come out the same`, () => {
    for (const { view, turns } of games) {
      let confirmed = { rules, piles: view, undoStack: [] };
      for (const [n, turn] of turns.entries()) {
        const ahead = turns.slice(n, n + 6);
        const guess = viewOf(ahead.reduce((position, { move }) => play(position, move), confirmed));
        for (const [name, cards] of Object.entries(ahead.at(-1).view)) {
          assert.deepEqual(
            guess[name].map((card, at) => (card === "*" ? cards[at] : card)),
            cards,
          );
        }
        confirmed = learn(play(confirmed, turn.move), turn.changed);
      }
    }
  });
}

test("a card that waits to be named can neither move nor be built on", () => {
  const position = play(positionOf("box-kite", { t1: "? 7H", t2: "8C", t3: "6D" }), "t1>t2");
  assert.deepEqual(position.piles.t1, ["*"]);
  assert.equal(objection(position, parseMove("t1>t3")), "waiting");
  assert.equal(objection(position, parseMove("t3>t1")), "waiting");
  assert.equal(objection(position, parseMove("t3>t2")), null);
});

test("a card that was seen once turns up again without the server", () => {
  const seen = learn(play(positionOf("klondike", { stock: "?" }), "stock>waste"), {
    waste: ["9C"],
  });
  const turnedOver = play(seen, "waste>stock");
  assert.deepEqual(viewOf(turnedOver).stock, ["?"]);
  assert.deepEqual(play(turnedOver, "stock>waste").piles.waste, ["9C"]);
});

for (const [slug, piles, move, reason] of [
  ["box-kite", { t1: "5H", t2: "KC" }, "t1>t2", "This pile takes: Ace or Queen."],
  ["box-kite", { t1: "5H" }, "t1>t2", "An empty column stays empty."],
  ["box-kite", { t1: "5H", u1: "AC" }, "t1>u1", "This pile takes: 2 of clubs."],
  ["klondike", { t1: "5H", t2: "9C" }, "t1>t2", "This pile takes: 8 of diamonds or 8 of hearts."],
  ["klondike", { t1: "5H 4C" }, "t1>u1x2", "Only one card at a time goes there."],
  ["aces-and-kings", { t1: "5H", t2: "4C" }, "t1>t2", "There is room for only one card there."],
  ["aces-and-kings", { t1: "5H", r1: "4C" }, "t1>r1", "No card can go there."],
  ["aces-and-kings", { waste: "5H" }, "waste>stock", "You can go through the stock only once."],
]) {
  test(`a refusal says why: ${reason}`, () => {
    const position = positionOf(slug, piles);
    assert.equal(refusal(position, parseMove(move), objection(position, parseMove(move))), reason);
  });
}
