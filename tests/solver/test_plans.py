"""Every claim of a plan is checked by a replay that shares nothing with games/solver/plans.py."""

import random
from collections import Counter
from functools import cache
from itertools import takewhile

import pytest

from games.engine.cards import DECK, EMPTY, SYMBOLS
from games.engine.game import Game
from games.engine.moves import UNDO, parse_move
from games.engine.variants import VARIANTS
from games.sentences import SENTENCES, word
from games.solver.hints import LastHint, suggest
from games.solver.plans import explain
from games.solver.techniques import Technique, techniques_of
from tests.engine.boards import board, every_variant, legal_moves, never_seen, reshuffle
from tests.support.deals import bot_moves, proven


class Replay:
    """Plays a plan with a label on each card: where it lay at the start."""

    def __init__(self, before, moves):
        self.before, self.after, self.variant = before, before.copy(), before.variant
        self.labels = [[(p, i) for i in range(len(cards))] for p, cards in enumerate(before.piles)]
        self.steps = []
        for move in moves:
            source, target = self.labels[move.source], self.labels[move.target]
            was, height = self.after.copy(), len(target)
            self.after.play(move)
            count = len(self.after.piles[move.target]) - height
            lifted = [source.pop() for _ in range(count)]
            target += lifted if self.variant.stock in move[:2] else lifted[::-1]
            if len(source) < len(self.after.piles[move.source]):
                source.append(self.labels[self.variant.stock].pop())
            if self.variant.stock not in move[:2]:
                self.steps.append((lifted[-1], move, was, self.after.copy()))

    def role(self, pile):
        return self.variant.piles[pile].role

    def symbol(self, label):
        return SYMBOLS[self.before.piles[label[0]][label[1]]]

    def new_at_home(self):
        return [
            label
            for label, move, *_ in self.steps
            if self.role(move.target) == "foundation"
            and "foundation" not in (self.role(label[0]), self.role(move.source))
        ]

    def routes(self):
        return {(self.role(move.source), self.role(move.target)) for _, move, *_ in self.steps}


def takers(game, role):
    return {
        SYMBOLS[card]
        for pile, cards in zip(game.variant.piles, game.piles, strict=True)
        if pile.role == role and len(cards) < pile.capacity
        for card in set(game.variant.pack)
        if pile.accepts(cards[-1] if cards else EMPTY, card)
    }


def named(game, cards):
    words, pack = cards.split(", "), {SYMBOLS[card] for card in game.variant.pack}
    return {symbol for symbol in pack if symbol in words or symbol[:-1] in words}


def aim_holds(replay, code, label, move):
    before, variant = replay.before, replay.variant
    pile, index = label
    covered = index + move.cards < len(before.piles[pile])
    home = label in replay.new_at_home() and replay.role(move.target) == "foundation"
    ready = replay.symbol(label) in takers(before, "foundation")
    could_move = not covered and not before.objection(move._replace(source=pile))
    earlier = takewhile(lambda step: step[:2] != (label, move), replay.steps)
    built_on = any(step[1].target == pile for step in earlier)
    route = replay.role(move.source), replay.role(move.target)
    return {
        "aim_send_home": home and ready and not covered and not built_on,
        "aim_use_then_home": home and ready and not covered and built_on,
        "aim_uncover_for_home": home and covered,
        "aim_prepare_home": home and not ready and not covered,
        "aim_stock_to_home": home and pile in (variant.stock, variant.waste),
        "aim_move": could_move or pile == variant.stock,
        "aim_uncover_to_move": covered,
        "aim_make_place": not covered and not could_move,
        "aim_play_from_reserve": route[0] == "reserve",
        "aim_play_from_waste": route[0] == "waste",
        "aim_borrow": route[0] == "foundation" != route[1],
        "aim_pass": route == ("foundation", "foundation"),
    }[code]


def gain_holds(replay, gain, label, move, was, now):
    before, after, values, left = replay.before, replay.after, gain.values, now.piles[move.source]
    match gain.code:
        case "gain_solves":
            return after.cleared
        case "gain_followers":
            home = replay.new_at_home()
            return label in home and len(home) - 1 - home.index(label) == values["count"]
        case "gain_turns_up":
            return before.hidden[move.source] == values["count"] == now.hidden[move.source] + 1
        case "gain_turns_up_last":
            return (before.hidden[move.source], now.hidden[move.source]) == (1, 0)
        case "gain_completes":
            return replay.role(move.target) == "foundation" and len(after.piles[move.target]) == 13
        case "gain_refill":
            stock, waste = replay.variant.stock, replay.variant.waste
            return left == was.piles[stock][-1:] and now.piles[waste] == was.piles[waste]
        case "gain_cell":
            return replay.role(move.source) == "cell" and not after.piles[move.source]
        case "gain_column":
            return replay.role(move.source) == "tableau" and not after.piles[move.source]
        case "gain_not_buried":
            from_waste = replay.role(move.source) == "waste"
            return from_waste and bool(after.piles[replay.variant.stock])
        case "gain_uncovers":
            return len(left) > was.hidden[move.source] and SYMBOLS[left[-1]] == values["card"]
    role = {"gain_opens_home": "foundation", "gain_opens_column": "tableau"}[gain.code]
    return named(before, values["cards"]) == takers(after, role) - takers(before, role) != set()


def check_a_draw(game, plan, replay):
    assert not replay.steps
    cards = named(game, plan.why.values["cards"])
    if plan.why.code == "draw_for_home":
        assert cards == takers(game, "foundation") != set()
        return
    pile, index = plan.target
    card = game.piles[pile][index]
    assert index == game.hidden[pile] > 0
    assert SYMBOLS[card] == plan.why.values["card"]
    assert SYMBOLS[card] not in takers(game, "tableau") | takers(game, "foundation")
    assert cards
    assert cards <= {SYMBOLS[top] for top in DECK if game.variant.piles[pile].accepts(top, card)}


def check_the_technique(plan, replay):
    before, after, routes = replay.before, replay.after, replay.routes()
    columns = [pile for pile in range(len(before.piles)) if replay.role(pile) == "tableau"]
    positions = [before, *(now for *_, now in replay.steps)]
    kept = [pile for pile, labels in enumerate(replay.labels) if labels[:1] == [(pile, 0)]]
    assert plan.technique in techniques_of(replay.variant)
    assert {
        Technique.BORROW: ("foundation", "tableau") in routes,
        Technique.PASS: ("foundation", "foundation") in routes,
        Technique.LAST_CARD: any(
            len(before.piles[pile]) == 1
            and replay.role(pile) != "foundation"
            and replay.symbol((pile, 0))[0] in "AK"
            and replay.symbol((pile, 0)) in word(plan.why).split("Keep ")[-1]
            and replay.symbol((pile, 0)) in takers(before, "foundation")
            for pile in kept
        ),
        Technique.EMPTY_COLUMN: any(not at.piles[pile] for at in positions for pile in columns),
        Technique.CELLS: any("cell" in route for route in routes),
        Technique.WASTE_CARD: ("waste", "tableau") in routes or not routes,
        Technique.PARK: len(replay.steps) > 1 and any(to == "tableau" for _, to in routes),
        Technique.RESERVES_FIRST: any(source == "reserve" for source, _ in routes),
        Technique.SPOTS_FIRST: any(
            move.source in columns and now.piles[move.source] and len(was.piles[move.source]) == 1
            for _, move, was, now in replay.steps
        ),
        Technique.TURN_UP: any(after.hidden[pile] < before.hidden[pile] for pile in columns),
        Technique.SPREAD: not routes,
    }[plan.technique]


def check(game, plan):
    """Returns the codes that it checked."""
    replay, why = Replay(game, plan.moves), plan.why
    assert word(why)
    if plan.technique:
        check_the_technique(plan, replay)
    if why.code.startswith("draw"):
        check_a_draw(game, plan, replay)
        return [why.code]
    if plan.technique == Technique.LAST_CARD:
        why = why.values["aim"]
    aim, gain = why.values.values() if why.code == "aim_and_gain" else (why, None)
    assert any(
        replay.symbol(label) == aim.values["card"]
        and plan.target == (label if label[1] >= game.hidden[label[0]] else None)
        and aim_holds(replay, aim.code, label, move)
        and (not gain or gain_holds(replay, gain, label, move, was, now))
        for label, move, was, now in replay.steps
    ), plan
    return [each.code for each in (aim, gain, why) if each]


@cache
def checked_in(variant):
    """A winning line, a novice's game and aimless moves, each cut into plans and checked."""
    opening, line = proven(variant)
    aimless = list(line[: len(line) // 2])
    game, rng = Game.after(variant, opening, aimless), random.Random(3)
    while len(aimless) < len(line) and (moves := list(legal_moves(game))):
        aimless.append(rng.choice(moves))
        game.play(aimless[-1])
    seen = Counter()
    for moves in (line, bot_moves(variant, "novice"), aimless):
        game, plans = Game(variant, opening), explain(Game(variant, opening), list(moves))
        assert [move for plan in plans for move in plan.moves] == list(moves)
        for plan in plans:
            seen.update([*check(game, plan), plan.technique])
            # A hint explains its stored plan afresh at each step.
            assert explain(game, plan.moves) == [plan]
            for move in plan.moves:
                # A hint's line can begin anywhere, and stop after any move.
                [alone] = explain(game, [move])
                seen.update([*check(game, alone), alone.technique])
                game.play(move)
    return seen


@every_variant
def test_every_claim_of_a_plan_is_true(variant):
    assert checked_in(variant)


def test_those_checks_meet_every_sentence_and_technique():
    seen = sum(map(checked_in, VARIANTS.values()), Counter())
    codes = {code for code in SENTENCES if code.startswith(("aim_", "gain_", "draw_"))}
    assert not {*codes, *Technique} - set(seen)


@every_variant
def test_followed_hints_count_through_a_true_plan_and_give_no_card_away(variant):
    (opening, line), rng = proven(variant), random.Random(4)
    log, last, longest = list(line[:20]), None, 0
    game = Game.after(variant, opening, log)
    while len(log) < 45:
        first = suggest(variant, opening, log, last)
        twin = reshuffle(opening, never_seen(variant, opening, log), rng)
        assert suggest(variant, twin, log, last) == first
        if not first.move:
            break
        start, [plan] = game.copy(), explain(game, list(first.plan))
        check(game, plan)
        for made, move in enumerate(plan.moves):
            hint = suggest(variant, opening, log, last)
            assert (hint.move, hint.step, hint.why) == (move, made + 1, plan.why)
            assert hint.technique == plan.technique
            if hint.target:
                pile, index = hint.target
                assert Replay(start, plan.moves[:made]).labels[pile][index] == plan.target
                assert index >= game.hidden[pile]
            assert made or hint.target == plan.target
            last = LastHint(len(log), hint.plan, hint.step)
            game.play(move)
            log.append(move)
        longest = max(longest, len(plan.moves))
    assert longest > 1


@pytest.mark.parametrize(("detour", "step"), [([], 2), (["r2>t2", "undo"], 2), (["r2>t2"], 1)])
def test_hints_keep_to_a_plan_only_while_the_player_does(detour, step, monkeypatch):
    monkeypatch.setattr("games.solver.hints._why_lost", lambda *_: None)  # Too few cards to win.
    game = board("deuces-and-queens", r1="4C 3D 2H 7S", r2="TC", t1="8D", t2="9C")
    variant, plan = game.variant, ("r1>t1", "r1>u1", "r1>u1", "r1>u1")
    last = LastHint(0, tuple(parse_move(variant, move) for move in plan), 1)
    log = [last.plan[0], *(parse_move(variant, move) for move in detour)]
    hint = suggest(variant, game.opening, log, last)
    assert hint.step == step
    if step == 2:
        assert word(hint.why) == "Uncover 2♥ and send it home. 2 more cards follow it home."
        assert hint.target == (variant.index_of["r1"], 2)
        assert suggest(variant, game.opening, [last.plan[0], UNDO], last).move == last.plan[0]
