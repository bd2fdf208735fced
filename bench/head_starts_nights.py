"""The players of `bench.head_starts`, their races, and the figures of their nights."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import median

from games.attempts.lead_in import begin_after
from games.attempts.log import entry_at, pack_entry
from games.attempts.models import Attempt, State
from games.deals.models import Deal
from games.engine.moves import UNDO, Move, pack_moves
from games.engine.variants import VARIANTS
from games.players.models import Player
from games.races.bots import score_bot
from games.races.head_starts import first_tenths, learn_from_round, way_of
from games.races.models import Room, Seat
from games.races.results import assign_places
from games.rounds.tables import add_up, champions_of
from games.solver.blind import play_blind
from games.solver.bots import SKILLS, Strength, pace, weights_of
from games.solver.grading import grade
from games.solver.proving import prove_random_deal
from games.solver.stacks import Table

NIGHTS = 4
_GAMES_KEPT = 3
"""Of each kind of player from each position. Playing one costs far more than timing it."""


@dataclass(frozen=True)
class Person:
    seconds: float
    """Over an ordinary move."""
    strength: Strength
    careless: bool = False
    """Chooses with four times the noise, and makes and undoes each move twice on average first."""


SLOWEST = Person(5, "novice")
SIX = (
    Person(1.25, "expert"),
    Person(1.75, "regular"),
    Person(2, "regular"),
    Person(2.45, "novice"),
    Person(3.2, "novice"),
    SLOWEST,
)
SEVEN = (*SIX, Person(0.7, "novice", careless=True))


class Cards:
    """An easy deal, and the games that players have on it."""

    def __init__(self, slug: str, rng: random.Random) -> None:
        variant = VARIANTS[slug]
        while grade(variant, (proven := prove_random_deal(variant)).opening) != "easy":
            pass
        self.deal = Deal(slug=slug, cards=b"".join(proven.opening), line=pack_moves(proven.line))
        self.way = way_of(self.deal)
        self._games: dict[tuple[object, ...], list[Move]] = {}
        self._rng = rng

    def play(self, person: Person, attempt: Attempt) -> None:
        """Write the attempt's log: until it is solved, or the player is stuck and gives up."""
        variant, opening, rng = self.deal.variant, self.deal.opening, self._rng
        lead_in = first_tenths(self.way, attempt.head_start)
        moves = self._game_of(person, lead_in)
        times = [0, *pace(variant, opening, [*lead_in, *moves], person.strength, rng)]
        scale = 1000 * person.seconds / SKILLS[person.strength].beat_ms
        log, now = begin_after(attempt, lead_in), times[1] if lead_in else 0.0  # A first look.
        for n, move in enumerate(moves, start=len(lead_in)):
            dithers = person.careless and n + 1 < len(lead_in) + len(moves)
            for each in [move, UNDO] * (rng.randrange(5) if dithers else 0) + [move]:
                now += times[n + 1] - times[n]
                log += pack_entry(each, round(now * scale))
        attempt.log = log

    def _game_of(self, person: Person, lead_in: list[Move]) -> list[Move]:
        key = person.strength, person.careless, len(lead_in), self._rng.randrange(_GAMES_KEPT)
        if key not in self._games:
            variant = self.deal.variant
            weights = weights_of(variant, person.strength)
            weights = replace(weights, noise=weights.noise * (4 if person.careless else 1))
            played = play_blind(Table(variant), self.deal.opening, weights, self._rng, lead_in)
            self._games[key] = played[0]
        return self._games[key]


@dataclass
class Figures:
    nights: int = 0
    titles: Counter[Person] = field(default_factory=Counter)
    """A shared title is split, so these count in 420ths, which any seven can share."""
    slowest_solved: list[bool] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    def share(self, person: Person) -> float:
        return self.titles[person] / 420 / self.nights

    @property
    def slowest_solves(self) -> float:
        return sum(self.slowest_solved) / len(self.slowest_solved)


def play_night(room: Room, seats: dict[Person, Seat], deals: list[Cards], into: Figures) -> None:
    points = []
    for number, cards in enumerate(deals):
        attempts = {person: _entry(room, seat, cards.deal) for person, seat in seats.items()}
        for person, attempt in attempts.items():
            cards.play(person, attempt)
        wait_ms = _run_race(room, cards.deal, list(attempts.values()))
        outcomes = assign_places(attempts.values())
        learn_from_round({seats[person]: each for person, each in attempts.items() if each.place})
        points += [(each.pk, number, outcome.points) for each, outcome in outcomes.items()]
        into.slowest_solved.append(attempts[SLOWEST].state == State.CLEARED)
        into.waits += [] if wait_ms is None else [wait_ms / 1000]
    champions = champions_of(add_up(points))
    into.nights += 1
    into.titles.update({p: 420 // len(champions) for p in seats if seats[p].pk in champions})


def _entry(room: Room, seat: Seat, deal: Deal) -> Attempt:
    head_start = room.head_start_of(seat)
    return Attempt(seat.pk, slug=deal.slug, deal=deal, player=seat.player, head_start=head_start)


def _run_race(room: Room, deal: Deal, attempts: list[Attempt]) -> int | None:
    """Score the games up to the race's end. Returns how long the winner waited for that."""
    limit = 60_000 * deal.variant.race_minutes
    for attempt in attempts:
        score_bot(attempt, deal, limit)
    won_at = min((each.best_ms for each in attempts if each.state == State.CLEARED), default=None)
    if won_at is None:
        return None
    last_move = max(entry_at(bytes(each.log), each.move_count - 1)[1] for each in attempts)
    ends_at = min(last_move, won_at + 60_000 * room.last_call)
    for attempt in attempts:
        if entry_at(bytes(attempt.log), attempt.move_count - 1)[1] > ends_at:
            attempt.state = State.TIMED_OUT
            score_bot(attempt, deal, ends_at)
    return ends_at - won_at


def play_nights(
    people: tuple[Person, ...], room: Room, deals: list[Cards], groups: int, rng: random.Random
) -> tuple[Figures, Figures]:
    """The figures of each group's first night, and of its later ones."""
    first, later = Figures(), Figures()
    for _ in range(groups):
        seats = {person: Seat(pk, player=Player(pk)) for pk, person in enumerate(people, start=1)}
        for night in range(NIGHTS if room.head_starts else 1):
            play_night(room, seats, rng.sample(deals, room.rounds), later if night else first)
    return first, later


def compare(slug: str, deal_count: int, groups: int, rng: random.Random) -> bool:
    """Print a game's figures. Returns whether they meet the targets."""
    deals, met = [Cards(slug, rng) for _ in range(deal_count)], True
    for people in (SIX, SEVEN):
        print(f"\n{VARIANTS[slug].name}: % champion, by seconds a move")
        print(" " * 14, *(f"{each.seconds:4}" for each in people), " slowest solves  winner waits")
        without, _ = play_nights(people, Room(), deals, groups, rng)
        first, later = play_nights(people, Room(head_starts=True), deals, groups, rng)
        for name, figures in {"switch off": without, "first night": first, "later": later}.items():
            shares = (f"{100 * figures.share(each):4.0f}" for each in people)
            rest = f"{figures.slowest_solves:15.0%} {median(figures.waits):11.0f} s"
            print(f"{name:14}", *shares, rest, flush=True)
        met &= all(first.share(each) <= 0.45 for each in people)
        met &= all(0.08 <= later.share(each) <= 0.30 for each in people)
        met &= later.slowest_solves >= 0.9 and median(later.waits) < 90
    return met
