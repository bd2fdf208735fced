import assert from "node:assert/strict";
import { test } from "node:test";
import { finishingMoves } from "../static/js/rules/finish.js";
import { learn, play } from "../static/js/rules/position.js";
import { variants } from "./vectors.js";

for (const [slug, { rules, ways }] of Object.entries(variants)) {
  test(`${slug}: the way that head starts are tenths of ends just before Finish is on offer`, () => {
    for (const { view, turns, length } of ways) {
      let position = { rules, piles: view, undoStack: [] };
      const first = turns.findIndex(({ move, changed }) => {
        position = learn(play(position, move), changed);
        return finishingMoves(position);
      });
      // With four decks the server's search runs out, and then it stops sooner.
      assert.ok(rules.cards > 104 ? length <= first : length === first, `${length}, ${first}`);
    }
  });
}
