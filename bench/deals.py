"""Measures proving, grading, bots, hints and reviews on fresh deals: `python -m bench.deals`."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import mean, median
from typing import TypeVar, get_args

from games.engine.game import Game
from games.engine.moves import Move
from games.engine.shuffle import deal_cards, random_seed
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.solver.blind import play_blind
from games.solver.bots import SKILLS, Strength, pace, play_as_bot, weights_of
from games.solver.grading import Difficulty, grade
from games.solver.hints import LastHint, suggest
from games.solver.proving import ProvenDeal, prove_random_deal, solve
from games.solver.review import find_turning_point
from games.solver.stacks import Table

Result = TypeVar("Result")
Row = dict[str, str]

BANDS: tuple[Difficulty, ...] = get_args(Difficulty)
# Klondike's are Blake and Gent's, from Solvitaire. Box Kite's is the last-card rule's.
CEILINGS = {"klondike": "90.5%", "klondike-3": "81.9%", "box-kite": "67.1%"}


@dataclass(frozen=True)
class Sample:
    variant: Variant
    deals: list[ProvenDeal]
    seconds_each: float
    options: argparse.Namespace


def proving(sample: Sample) -> Row:
    variant, options = sample.variant, sample.options
    verdicts = Counter(
        solve(variant, deal_cards(variant, random_seed()), options.nodes).verdict
        for _ in range(options.deals)
    )
    return {
        "CPU a proven deal": f"{sample.seconds_each:.3f} s",
        "moves in a line": f"{mean(len(deal.line) for deal in sample.deals):.0f}",
        "longest": str(max(len(deal.line) for deal in sample.deals)),
        "random deals solved": _share(verdicts["winnable"], options.deals),
        "unwinnable": _share(verdicts["unwinnable"], options.deals),
        "unknown": _share(verdicts["unknown"], options.deals),
        "ceiling": CEILINGS.get(variant.slug, "-"),
    }


def grading(sample: Sample) -> Row:
    variant, games, rng = sample.variant, sample.options.playouts, random.Random()
    deals: Counter[Difficulty] = Counter()
    wins: Counter[Difficulty] = Counter()
    seconds = 0.0
    novice_minutes: list[float] = []
    for deal in sample.deals:
        band, spent = _timed(grade, variant, deal.opening)
        seconds += spent + sample.seconds_each
        table, weights = Table(variant), weights_of(variant, variant.weights.grader)
        deals[band] += 1
        wins[band] += sum(play_blind(table, deal.opening, weights, rng)[1] for _ in range(games))
        if band == "easy":
            moves = play_as_bot(variant, deal.opening, "novice")
            novice_minutes += _minutes_to_clear(variant, deal, moves, "novice")
    return {
        "CPU a graded deal": f"{seconds / len(sample.deals):.2f} s",
        "an easy one": f"{seconds / deals['easy']:.2f} s" if deals["easy"] else "-",
        **{band: _share(deals[band], len(sample.deals)) for band in BANDS},
        **{f"wins {band}": _share(wins[band], deals[band] * games) for band in BANDS},
        "novice wins easy": _share(len(novice_minutes), deals["easy"]),
        "in under 5 min": _share(sum(each < 5 for each in novice_minutes), deals["easy"]),
    }


def bots(sample: Sample) -> Row:
    variant, row = sample.variant, {}
    for strength in SKILLS:
        minutes, seconds = [], 0.0
        for deal in sample.deals:
            moves, spent = _timed(play_as_bot, variant, deal.opening, strength)
            seconds += spent
            minutes += _minutes_to_clear(variant, deal, moves, strength)
        row[f"{strength} wins"] = _share(len(minutes), len(sample.deals))
        row[f"{strength} clears in"] = f"{median(minutes):.1f} min" if minutes else "-"
    return row | {"CPU an expert's game": f"{seconds / len(sample.deals):.2f} s"}


def hints(sample: Sample) -> Row:
    variant, seconds, clears = sample.variant, [], 0
    deals = sample.deals[: sample.options.hinted]
    for deal in deals:
        game, moves, last = Game(variant, deal.opening), list[Move](), None
        while not game.cleared:
            hint, spent = _timed(suggest, variant, deal.opening, moves, last)
            seconds.append(spent)
            if hint.move is None:
                break
            last = LastHint(len(moves), hint.plan, hint.step)
            game.play(hint.move)
            moves.append(hint.move)
        clears += game.cleared
    return {
        "median CPU a hint": f"{median(seconds) * 1000:.0f} ms",
        "slowest": f"{max(seconds) * 1000:.0f} ms",
        "deals cleared by hints alone": f"{clears} of {len(deals)}",
    }


def reviews(sample: Sample) -> Row:
    """On fresh games that the novice gave up."""
    variant, seconds, endings = sample.variant, list[float](), Counter[str | None]()
    while len(seconds) < sample.options.reviewed:
        deal = prove_random_deal(variant)
        moves = play_as_bot(variant, deal.opening, "novice")
        if not Game.after(variant, deal.opening, moves).cleared:
            point, spent = _timed(find_turning_point, variant, deal.opening, moves, deal.line)
            endings[point.then] += 1
            seconds.append(spent)
    return {
        "decisive": _share(len(seconds) - endings["unknown"], len(seconds)),
        "still winnable": _share(endings[None], len(seconds)),
        "losing move proved": _share(endings["lost"], len(seconds)),
        "median CPU": f"{median(seconds):.2f} s",
        "slowest": f"{max(seconds):.2f} s",
    }


def _minutes_to_clear(
    variant: Variant, deal: ProvenDeal, moves: list[Move], strength: Strength
) -> list[float]:
    """The bot's time, or nothing if it lost."""
    if not Game.after(variant, deal.opening, moves).cleared:
        return []
    return [pace(variant, deal.opening, moves, strength, random.Random())[-1] / 60_000]


def _timed(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def _samples(options: argparse.Namespace) -> Iterator[Sample]:
    for slug in options.variant or VARIANTS:
        proofs = [_timed(prove_random_deal, VARIANTS[slug]) for _ in range(options.deals)]
        deals, seconds = zip(*proofs, strict=True)
        yield Sample(VARIANTS[slug], list(deals), mean(seconds), options)


def _print_table(measure: Callable[[Sample], Row], samples: list[Sample]) -> None:
    print(f"\n{measure.__name__.capitalize()}")
    width = max(len(sample.variant.name) for sample in samples)
    for sample in samples:
        row = measure(sample)
        if sample is samples[0]:
            print(" " * width, *(title.rjust(6) for title in row), sep="  ")
        cells = (cell.rjust(max(len(title), 6)) for title, cell in row.items())
        print(sample.variant.name.ljust(width), *cells, sep="  ", flush=True)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    measures = {measure.__name__: measure for measure in (proving, grading, bots, hints, reviews)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument(
        "--variant", action="append", choices=VARIANTS, help="only this; repeatable"
    )
    parser.add_argument("--table", action="append", choices=measures, help="only this; repeatable")
    parser.add_argument("--deals", type=_positive, default=20, help="deals of each variant")
    parser.add_argument("--nodes", type=_positive, default=10_000, help="budget for a random deal")
    parser.add_argument("--playouts", type=_positive, default=4, help="fresh games a graded deal")
    parser.add_argument("--hinted", type=_positive, default=2, help="deals played by hints")
    parser.add_argument("--reviewed", type=_positive, default=5, help="lost games reviewed")
    options = parser.parse_args()
    samples = list(_samples(options))
    for name in options.table or measures:
        _print_table(measures[name], samples)


if __name__ == "__main__":
    main()
