"""Every claim of a plan is checked by a replay that shares nothing with games/solver/steps.py."""

import random
from collections import Counter
from functools import cache

import pytest

from games.engine.cards import DECK, EMPTY, SYMBOLS
from games.engine.game import Game
from games.engine.moves import UNDO, parse_move
from games.engine.variants import VARIANTS
from games.sentences import SENTENCES, word
from games.solver.hints import LastHint, suggest
from games.solver.plans import explain
from games.solver.steps import joined
from games.solver.techniques import Technique, techniques_of
from tests.engine.boards import board, every_variant, legal_moves, never_seen, reshuffle
from tests.support.deals import bot_moves, proven

LESSONS = ("gain_safe", "gain_choice", "draw_for_home")
"""The reasons that a learner can use again without a tip."""


class Moment:
    """One move of a plan. Each card is labelled with where it lay at the plan's start."""

    def __init__(self, was, labels, move):
        self.was, self.now, self.move, self.variant = was, was.copy(), move, was.variant
        self.labels, self.labels_after = labels, [list(pile) for pile in labels]
        self.now.play(move)
        source, target = self.labels_after[move.source], self.labels_after[move.target]
        lifted = [source.pop() for _ in self.now.piles[move.target][len(target) :]]
        self.draws = self.variant.stock in move[:2]
        target += lifted if self.draws else lifted[::-1]
        self.label, self.card = lifted[-1], SYMBOLS[was.piles[move.source][len(source)]]
        self.refilled = len(source) < len(self.now.piles[move.source])
        if self.refilled:
            source.append(self.labels_after[self.variant.stock].pop())
        self.route = tuple(self.variant.piles[pile].role for pile in move[:2])
        self.goes_home = self.route[1] == "foundation" != self.route[0]
        self.turns_up = not self.draws and self.now.hidden[move.source] < was.hidden[move.source]


def moments_of(game, moves):
    labels = [[(p, i) for i in range(len(cards))] for p, cards in enumerate(game.piles)]
    for move in moves:
        yield (moment := Moment(game, labels, move))
        game, labels = moment.now, moment.labels_after


def takers(game, role):
    return {
        SYMBOLS[card]
        for pile, cards in zip(game.variant.piles, game.piles, strict=True)
        if pile.role == role and len(cards) < pile.capacity
        for card in set(game.variant.pack)
        if pile.accepts(cards[-1] if cards else EMPTY, card)
    }


def named(game, cards):
    pack = {SYMBOLS[card] for card in game.variant.pack}
    return {symbol for symbol in pack if symbol in cards or symbol[:-1] in cards}


def top_of(game, pile):
    return SYMBOLS[game.piles[pile][-1]] if len(game.piles[pile]) > game.hidden[pile] else None


def tops(game, *roles):
    return {top_of(game, i) for i, pile in enumerate(game.variant.piles) if pile.role in roles}


def action_holds(action, at):
    onto, (source, target) = top_of(at.was, at.move.target), at.route
    return (at.draws or action.values["card"] == at.card) and {
        "step_draw": source == "stock",
        "step_redeal": target == "stock",
        "step_home": at.goes_home,
        "step_borrow": source == "foundation" != target,
        "step_pass": source == target == "foundation",
        "step_onto": "foundation" not in at.route and onto == action.values.get("top"),
        "step_to_cell": target == "cell" and not onto,
        "step_to_column": target == "tableau" and not onto,
    }[action.code]


def had_that_place(at, user):
    """Whether the later card could as well have gone on the moved one, where that lay."""
    between_columns = at.route == ("tableau", "tableau") and user.route[1] == "tableau"
    return between_columns and user.move.source != at.move.source


def gain_holds(gain, at, later):
    was, now, (source, target, _), card = at.was, at.now, at.move, gain.values.get("card")
    stock, waste = at.variant.stock, at.variant.waste
    match gain.code:
        case "gain_turns_up":
            return at.turns_up and was.hidden[source] == gain.values["count"]
        case "gain_turns_up_last":
            return at.turns_up and not now.hidden[source]
        case "gain_place" | "gain_place_at_home" | "gain_column_for" | "gain_cell_for":
            empty = {"gain_column_for": "tableau", "gain_cell_for": "cell"}.get(gain.code)
            return any(
                each.card == card
                and each.move.target in (source, target)
                and each.labels[each.move.target] == at.labels_after[each.move.target]
                and (each.route[1] == "foundation") == (gain.code == "gain_place_at_home")
                and (not empty or (each.route[1], each.was.piles[each.move.target]) == (empty, b""))
                and not (each.goes_home and card in takers(was, "foundation"))
                and not (gain.code == "gain_place" and had_that_place(at, each))
                for each in later
            )
        case "gain_before_covered":
            return (later[0].card, later[0].move.target) == (card, target)
        case "gain_choice":
            return at.route[0] != "foundation" and top_of(now, source) is not None
        case "gain_nearer":
            face_up = len(now.piles[source]) - now.hidden[source]
            return now.hidden[source] and not at.turns_up and face_up == gain.values["count"]
        case "gain_followers":
            following = [each.goes_home for each in later]
            all_follow = following == [True] * gain.values["count"]
            return at.goes_home and all_follow and later[0].card == card
        case "gain_reserve":
            return at.route[0] == "reserve" and len(now.piles[source]) == gain.values["count"] > 0
        case "gain_digs":
            return any(
                each.card == card and each.goes_home
                for each in later
                if each.label in at.labels_after[source][:-1]
            )
        case "gain_digs_for_place":
            return any(
                (each.card, top_of(each.was, each.move.target)) == (card, gain.values["top"])
                and each.labels[each.move.target][-1] in at.labels_after[source][:-1]
                for each in later
            )
        case "gain_uncovers_place":
            guests = {each.card for each in later if each.move.target == source}
            return top_of(now, source) == gain.values["top"] and card in guests
        case "gain_safe":
            column = next(pile for pile in at.variant.piles if pile.role == "tableau")
            homes = [i for i, pile in enumerate(at.variant.piles) if pile.role == "foundation"]
            out = Counter(at.variant.pack) - Counter(b"".join(was.piles[i] for i in homes))
            guests = {SYMBOLS[each] for each in out if column.accepts(was.piles[source][-1], each)}
            return at.goes_home and guests <= takers(was, "foundation")
        case "gain_completes":
            return at.goes_home and len(now.piles[target]) == 13
        case "gain_refill":
            return at.refilled and now.piles[waste] == was.piles[waste]
        case "gain_cell":
            return at.route[0] == "cell" and not now.piles[source]
        case "gain_column":
            return at.route[0] == "tableau" and not now.piles[source]
        case "gain_not_buried":
            return top_of(was, waste) == at.card and source == waste and bool(was.piles[stock])
        case "gain_uncovers" | "gain_uncovers_for_home":
            fits = gain.code == "gain_uncovers" or card in takers(now, "foundation")
            return top_of(now, source) == card and fits and not (at.turns_up or at.refilled)
        case "keep_for_last":
            end = [at, *later][-1].now
            return card[0] in "AK" and any(
                cards and SYMBOLS[cards[0]] == card and pile.role != "foundation"
                for pile, cards in zip(at.variant.piles, end.piles, strict=True)
            )
    role = {"gain_opens_home": "foundation", "gain_opens_column": "tableau"}[gain.code]
    opened = takers(now, role) - takers(was, role) - ({at.card} if role == "foundation" else set())
    return named(was, gain.values["cards"]) == opened != set()


def draw_holds(reason, at, later, target):
    game, card = at.was, reason.values.get("card")
    for_home, cards = takers(game, "foundation"), named(game, reason.values.get("cards", []))
    match reason.code:
        case "draw_none_turns_up":
            return not any(Moment(game, at.labels, move).turns_up for move in legal_moves(game))
        case "draw_none_goes_home":
            return not any(Moment(game, at.labels, move).goes_home for move in legal_moves(game))
        case "draw_card_waits":
            return card in for_home & tops(game, "tableau", "reserve", "cell")
        case "draw_for_home":
            return cards == for_home != set()
        case "draw_for_plan":
            return any(e.card == card and e.route[0] == "waste" and not e.draws for e in later)
    pile, index = target
    stuck = game.piles[pile][index]
    holders = {SYMBOLS[top] for top in DECK if game.variant.piles[pile].accepts(top, stuck)}
    has_place = card in takers(game, "tableau") | for_home
    return SYMBOLS[stuck] == card and not has_place and set() < cards <= holders


def goal_holds(step, at, later):
    """The goal is still to come, and its card is marked exactly when it can be seen."""
    game, code, card = at.was, step.goal.code, step.goal.values["card"]
    if step.reasons and step.reasons[-1].code == "draw_for_place":
        pile, index = step.target
        return card == step.reasons[-1].values["card"] and index == game.hidden[pile] > 0
    for each in later:
        pile = next(pile for pile, labels in enumerate(at.labels) if each.label in labels)
        index = at.labels[pile].index(each.label)
        buried = pile == at.variant.waste and each.label != at.labels[pile][-1]
        at_home = at.variant.piles[pile].role == "foundation" and pile != each.label[0]
        in_view = index >= game.hidden[pile] and not (buried or at_home)
        from_it_on = [other.goes_home for other in later[later.index(each) :]]
        achieved = {
            "goal_home": each.goes_home,
            "goal_home_and_more": from_it_on == [True] * (1 + step.goal.values.get("count", 0)),
            "goal_turn_up": each.turns_up,
        }.get(code, True)
        if (
            (each.card, each.draws, achieved) == (card, False, True)
            and buried == (code == "goal_in_waste")
            and (pile == at.variant.stock) == (code == "goal_in_stock")
            and step.target == ((pile, index) if in_view else None)
        ):
            return True
    return False


def marks_the_reasons_card(step, at, later):
    """The marked card is face up and is the last one named, which the page colours to match."""
    pile, index = step.target
    *_, last = (reason for reason in step.reasons if "card" in reason.values)
    stays = last.code in ("draw_card_waits", "keep_for_last")
    return (
        SYMBOLS[at.was.piles[pile][index]] == last.values["card"]
        and index >= at.was.hidden[pile]
        and stays != any(each.label == at.labels[pile][index] for each in later)
    )


def technique_fits(step, at, later):
    codes, (source, target, _) = [reason.code for reason in step.reasons], at.move
    emptied = at.route[0] == "tableau" and not at.now.piles[source]
    filled = at.route[1] == "tableau" and not at.was.piles[target]
    return (
        step.technique in techniques_of(at.variant)
        and {
            Technique.BORROW: at.route == ("foundation", "tableau"),
            Technique.PASS: at.route == ("foundation", "foundation"),
            Technique.LAST_CARD: "keep_for_last" in codes,
            Technique.EMPTY_COLUMN: emptied or filled,
            Technique.CELLS: "cell" in at.route,
            Technique.WASTE_CARD: at.draws
            or (at.route == ("waste", "tableau") and "gain_uncovers_for_home" not in codes),
            Technique.WASTE_FIRST: at.variant.waste in at.move[:2]
            and at.was.piles[at.variant.waste],
            Technique.CHAIN: at.goes_home
            and (
                any(each.goes_home for each in later)
                or takers(at.now, "foundation") - takers(at.was, "foundation")
                or top_of(at.now, source) in takers(at.now, "foundation")
            ),
            Technique.WAIT: "draw_card_waits" in codes,
            Technique.PARK: (later or at.now.piles[source]) and at.route[1] == "tableau",
            Technique.RESERVES_FIRST: at.route[0] == "reserve",
            Technique.SPOTS_FIRST: at.refilled,
            Technique.TURN_UP: at.turns_up or "gain_nearer" in codes,
            Technique.SPREAD: len(takers(at.now, "foundation")) > len(takers(at.was, "foundation")),
        }[step.technique]
    )


def check(game, plan):
    """Returns the codes and techniques that it checked."""
    moments, checked = list(moments_of(game, plan.moves)), []
    for index, (step, at) in enumerate(zip(plan.steps, moments, strict=True)):
        later, said = moments[index + 1 :], [step.action, *step.reasons]
        assert action_holds(step.action, at), step
        for reason in step.reasons:
            if at.draws:
                assert draw_holds(reason, at, later, step.target), step
            else:
                assert gain_holds(reason, at, later), step
        if step.goal or step.target:
            assert (goal_holds if step.goal else marks_the_reasons_card)(step, at, later), step
        assert not step.technique or technique_fits(step, at, later), step
        said += [step.goal] if step.goal else []
        assert word(joined(said))
        checked += [step.technique, *(each.code for each in said)]
    return checked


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
            seen.update(check(game, plan))
            # A hint explains its stored plan afresh at each step.
            assert explain(game, plan.moves) == [plan]
            for move in plan.moves:
                # A hint's line can begin anywhere, and stop after any move.
                [alone] = explain(game, [move])
                seen.update(check(game, alone))
                game.play(move)
    return seen


@every_variant
def test_every_claim_of_a_plan_is_true(variant):
    assert checked_in(variant)


def test_those_checks_meet_every_sentence_and_technique():
    seen = sum(map(checked_in, VARIANTS.values()), Counter())
    codes = {code for code in SENTENCES if code.startswith(("step_", "goal_", "gain_", "draw_"))}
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
        [plan] = explain(game, list(first.plan))
        check(game, plan)
        for number, (move, step) in enumerate(zip(*plan, strict=True), 1):
            hint = suggest(variant, opening, log, last)
            assert (hint.move, hint.step) == (move, number)
            assert hint.why == joined([step.action, *step.reasons])
            assert (hint.goal, hint.target, hint.technique) == step[2:]
            assert hint.technique or step.reasons[-1].code in LESSONS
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
        assert word(hint.why) == (
            "Send 2♥ home. Then you can send 2 more cards home, starting with 3♦."
            " That leaves this reserve with 2 cards to free."
        )
        assert (hint.goal, hint.target) == (None, (last.plan[0].source, 1))
        assert suggest(variant, game.opening, [last.plan[0], UNDO], last).move == last.plan[0]
