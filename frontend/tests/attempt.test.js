import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Attempt } from "../static/js/net/attempt.js";
import { viewOf } from "../static/js/rules/position.js";
import { variants } from "./vectors.js";

const { rules, games } = variants["box-kite"];
const { view, turns } = games.at(-1);
const moves = turns.map(({ move }) => move);
let sent;

beforeEach(() => {
  globalThis.localStorage = Object.create({
    getItem: (key) => localStorage[key],
    setItem: (key, value) => Object.assign(localStorage, { [key]: value }),
    removeItem: (key) => delete localStorage[key],
  });
});

function board(n, fields) {
  const standing = turns.slice(0, n).map(({ step }) => step);
  const piles = turns[n - 1]?.view ?? view;
  return {
    attempt: 1,
    state: "playing",
    epoch: 0,
    moves: moves.slice(0, n),
    piles,
    standing,
    ...fields,
  };
}

function open(frame) {
  sent = [];
  const attempt = new Attempt(rules, frame, (each) => sent.push(each.n ?? each.type));
  attempt.receiveBoard(frame);
  return attempt;
}

function play(attempt, made) {
  attempt.play(made);
  attempt.send();
}

test("moves that wait to be sent go once, and before a question about the board", () => {
  const attempt = open(board(0));
  attempt.play(moves.slice(0, 2));
  attempt.sync();
  attempt.send();
  assert.deepEqual(sent, [1, 2, "sync"]);
});

test("moves made offline wait for the board, and only those not stored are sent", () => {
  const attempt = open(board(0));
  play(attempt, moves.slice(0, 2));
  attempt.loseLink();
  play(attempt, moves.slice(2, 4));
  attempt.resign();
  assert.deepEqual(sent.splice(0), [1, 2]);
  assert.equal(attempt.receiveBoard(board(1)).moves, 0);
  assert.deepEqual(sent, [2, 3, 4, "resign"]);
});

test("unsaved moves survive a reload, and saved ones are forgotten", () => {
  play(open(board(0)), moves.slice(0, 3));
  const reloaded = open(board(2));
  assert.deepEqual(sent, [3]);
  reloaded.receiveAck({ n: 3, piles: turns[2].changed });
  assert.deepEqual(
    Object.keys(localStorage).filter((key) => key.startsWith("unsaved")),
    [],
  );
});

test("a rejected move and those after it are given up, not sent again", () => {
  const attempt = open(board(0));
  play(attempt, moves.slice(0, 3));
  attempt.receiveAck({ n: 1, piles: turns[0].changed });
  attempt.receiveReject({ n: 2 });
  assert.equal(attempt.receiveBoard(board(1, { epoch: 1 })).moves, 2);
  assert.deepEqual(sent, [1, 2, 3]);
  assert.deepEqual(viewOf(attempt.position), turns[0].view);
});

test("another tab's history wins, and one that only went further costs nothing", () => {
  const attempt = open(board(0));
  play(attempt, moves.slice(0, 1));
  assert.equal(attempt.receiveBoard(board(3)).moves, 0);
  play(attempt, ["undo"]);
  assert.equal(attempt.receiveBoard(board(5)).moves, 1);
  assert.deepEqual(viewOf(attempt.position), turns[4].view);
});

test("an ack that shows some other position asks for the board", () => {
  const attempt = open(board(0));
  play(attempt, moves.slice(0, 1));
  attempt.receiveAck({ n: 1, piles: turns[20].view });
  assert.deepEqual(sent, [1, "sync"]);
});

test("a tab sends the unsaved moves and the resignation of one that was closed", () => {
  const [closed, other] = [open(board(0)), open(board(0))];
  closed.loseLink();
  play(closed, moves.slice(0, 3));
  closed.resign();
  assert.deepEqual(other.receiveBoard(board(0)), { moves: 0, resigns: false });
  assert.deepEqual(sent, [1, 2, 3, "resign"]);
});

test("moves that a pause or the end overtook are counted as lost, once", () => {
  for (const state of ["paused", "timed_out"]) {
    const attempt = open(board(0));
    play(attempt, moves.slice(0, 3));
    assert.equal(attempt.receiveBoard(board(1, { state })).moves, 2);
    assert.equal(attempt.receiveBoard(board(1, { state })).moves, 0);
  }
});

test("after a rescue into the lead-in, the player's next move can be undone", () => {
  const attempt = open(board(4, { lead_in: 4 }));
  assert.equal(attempt.undoable, 0);
  play(attempt, ["undo", "undo"]);
  assert.equal(attempt.undoable, 0);
  play(attempt, [moves[2]]);
  assert.equal(attempt.undoable, 1);
});
