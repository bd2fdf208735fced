import assert from "node:assert/strict";
import { test } from "node:test";
import { movesIn } from "../static/js/rules/gestures.js";
import { parseMove, STOCK } from "../static/js/rules/moves.js";
import { isCleared, learn, play, viewOf } from "../static/js/rules/position.js";
import { Hand } from "../static/js/table/hand.js";
import { Taps } from "../static/js/table/taps.js";
import { positionOf, variants } from "./vectors.js";

const unseen = () => {};
const BOARD = { pile: () => ({ sprites: [] }), mark: unseen, light: unseen, settle: unseen };

/** The table's input with nothing drawn, and a clock that moves only between taps. */
class Player {
  refusals = [];
  #now = 0;

  constructor(position, { eager = true, undo = true, pause = () => 3000 } = {}) {
    Object.assign(this, { position, eager, pause });
    this.hand = new Hand(BOARD, position, {
      onGesture: (gesture, from) => this.show(movesIn(from, gesture).reduce(play, this.position)),
      takeBack: undo ? () => (this.position = play(this.position, "undo")) : undefined,
      onRefusal: (reason) => this.refusals.push(reason),
      announce: unseen,
    });
    this.taps = new Taps(this.hand);
    this.show(position);
  }

  show(position) {
    this.position = position;
    this.hand.follow(position, true);
  }

  tap(name, wanted = 1) {
    this.#now += this.pause();
    this.taps.tap(name, wanted, this.#now, this.eager);
    return this;
  }

  get moves() {
    return this.position.undoStack.map(([from, to]) => `${from}>${to}`);
  }
}

function unevenPauses() {
  let seed = 1;
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed % 3000;
  };
}

function playByTaps({ view, turns }, rules, options) {
  const player = new Player({ rules, piles: view, undoStack: [] }, options);
  let expected = player.position;
  for (const [n, { move, changed }] of turns.entries()) {
    const { from, to, count } = parseMove(move);
    if ([from, to].includes(STOCK)) {
      player.taps.forget();
      player.hand.draw();
    } else {
      player.tap(from, count);
      assert.ok(!isCleared(player.position), "The result would open under the second tap");
      player.tap(to);
    }
    expected = learn(play(expected, move), changed);
    assert.deepEqual(player.position.undoStack, expected.undoStack, `Move ${n + 1}, ${move}`);
    player.show(learn(player.position, changed));
    assert.equal(player.hand.held, null);
  }
  assert.deepEqual(viewOf(player.position), viewOf(expected));
  assert.deepEqual(player.refusals, []);
}

for (const [slug, { rules, ways }] of Object.entries(variants)) {
  test(`${slug}: tapping each card and then its pile plays a winning line, at any speed`, () => {
    const pauses = [() => 50, () => 700, () => 3000, unevenPauses()];
    const settings = [{ eager: true }, { eager: false }, { eager: true, undo: false }];
    assert.ok(ways.length);
    for (const way of ways.slice(0, 3))
      for (const pause of pauses)
        for (const setting of settings) playByTaps(way, rules, { ...setting, pause });
  });
}

const FULL_COLUMNS = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`t${n}`, "2S 2C"]));
const freecell = (piles, options) =>
  new Player(positionOf("freecell", { ...FULL_COLUMNS, ...piles }), options);

test("one tap plays card after card, for a player who never taps a pile", () => {
  const player = freecell({ c1: "QD", c2: "8H", t1: "5S KC", t2: "5D 9S" });
  assert.deepEqual(player.tap("c1").tap("c2").moves, ["c1>t1", "c2>t2"]);
});

test("one tap parks no card in a cell, but a tap on the cell or a double tap does", () => {
  const piles = { t1: "5D 6H", t2: "5S JC", t3: "9S 4C" };
  const player = freecell(piles).tap("t1").tap("t2").tap("t3");
  assert.deepEqual([player.moves, player.hand.held], [[], { from: "t3", count: 1 }]);
  assert.deepEqual(player.tap("c3").moves, ["t3>c3"]);
  assert.deepEqual(
    freecell(piles, { pause: () => 100 })
      .tap("t1")
      .tap("t1").moves,
    ["t1>c1"],
  );
});

test("a card that one tap has played moves again only once its pile has been tapped", () => {
  const player = freecell({ c1: "QD", t1: "5S KC" });
  assert.deepEqual(player.tap("c1").tap("t1", 2).moves, ["c1>t1"]);
  assert.equal(player.hand.held, null);
  assert.deepEqual(player.tap("t1").hand.held, { from: "t1", count: 1 });
});

test("an Ace that one tap has put on the first foundation goes to the one then tapped", () => {
  const position = positionOf("klondike", { t7: "9C AH" });
  const player = new Player(position).tap("t7");
  assert.deepEqual(player.moves, ["t7>u1"]);
  assert.deepEqual(player.tap("u3").moves, ["t7>u3"]);
  assert.deepEqual(new Player(position, { undo: false }).tap("t7").moves, []);
});

test("after an undo, a tap on the pile that a card had gone to is a new move", () => {
  const player = freecell({ c1: "QD", t1: "5S KC" }).tap("c1");
  player.show(play(player.position, "undo"));
  assert.deepEqual(player.tap("t1").hand.held, { from: "t1", count: 1 });
});

test("with a card held, a tap on another that can move takes that one, and plays nothing", () => {
  const player = freecell({ t1: "5D 9H", t2: "5S TS", t3: "5C JD" }).tap("t1").tap("t3");
  assert.deepEqual(player.hand.held, { from: "t3", count: 1 });
  assert.deepEqual([player.moves, player.refusals], [[], []]);
});

test("with a card held, a tap on a foundation or on a card with no move says why not", () => {
  const position = positionOf("box-kite", { t1: "7H", t2: "JC", t3: "3D", u1: "AC 2C" });
  for (const pile of ["t2", "u1"]) {
    const player = new Player(position).tap("t1").tap(pile);
    assert.deepEqual([player.hand.held, player.refusals.length], [null, 1]);
  }
});

test("neither a tap nor a double tap on a buried card plays the card on top", () => {
  const player = freecell({ t1: "AD 9S 5H" }, { pause: () => 100 });
  assert.deepEqual(player.tap("t1", 3).moves, []);
  assert.deepEqual(player.tap("t1", 3).moves, []);
});
