"""A group races, plays dailies, comes and goes, merges, and is banned, voided and deleted.

After every step each page must agree with a naive recount. `--minutes 10` runs for that long,
from `--first-seed` on, and also takes steps two at a time: the site must then be as one of their
two orders would leave it.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import count, permutations
from threading import Barrier

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games import clock as server_clock
from games.attempts.results import rebuild_all
from tests.clubs.helpers import utc
from tests.rounds.diary import CARDS
from tests.rounds.group import Group
from tests.rounds.reading import Reader, check_nobody_else_lost, differences
from tests.support.results import everything_derived

anyone = st.integers(0, 59)
"""An index into whichever players or games there are."""
# Cards home and seconds. One second is too fast, and None is giving up without a move.
results = st.sampled_from([(CARDS, 100), (CARDS, 120), (30, 90), (10, 50), (CARDS, 1), None])
fields = st.lists(results, min_size=2, max_size=5)
SINGLE_STEPS = (
    *("merge", "ban", "lift_ban", "void", "delete", "join", "leave", "remove", "keep_group"),
    *("start_daily", "start_challenge", "start_solo", "clear", "bank_some", "give_up"),
    *(
        "try_again",
        "read_league",
        "say_coming",
        "move_night",
        "take_over",
        "undo_takeover",
        "change_game",
    ),
)
single_steps = st.tuples(st.sampled_from(SINGLE_STEPS), anyone, anyone)


def pick(items, index):
    items = list(items)
    return items[index % len(items)] if items else None


class Machine(RuleBasedStateMachine):
    clock, in_pairs, steps_taken = None, False, 0

    @initialize(day=st.sampled_from([29, 31]), members=st.integers(1, 4))
    def gather(self, day, members):
        call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)
        ContentType.objects.clear_cache()
        cache.clear()
        self.clock.set(utc(2027, 1, day, 9, 30))
        self.group = Group(self.clock)
        self.diaries, self.reader = [self.group.first_diary()], None
        self.take(self.group.move_night(weekday=0))
        for number in range(5):
            pk = self.group.arrive().pk
            if number < members:
                self.take(self.group.join(pk))
                self.take(self.group.say_coming(pk, coming=number != 1))
        self.check()

    @property
    def diary(self):
        """There are several while it is not known in which order two steps were taken."""
        return self.diaries[0]

    @property
    def players(self):
        return list(filter(self.diary.can_act, self.group.zones))

    @property
    def no_race_is_on(self):
        return all(race.over for race in self.diary.races.values())

    @rule(first=anyone, field=fields, days_ahead=st.sampled_from([0, 0, 0, -1, 1]))
    def play_the_daily(self, first, field, days_ahead):
        for n, result in enumerate(field):
            self.finish(
                self.take(self.group.start_daily(self.player(first + n), days_ahead)), result
            )
        self.check()

    @rule(first=anyone, field=fields)
    def play_a_challenge(self, first, field):
        code = self.take(self.group.make_challenge(self.player(first)))
        for n, result in enumerate(field):
            self.finish(self.take(self.group.start_challenge(self.player(first + n), code)), result)
        self.check()

    @precondition(lambda self: self.no_race_is_on)
    @rule(
        first=anyone,
        rounds=st.lists(fields, min_size=1, max_size=2),
        in_club=st.booleans(),
        unfinished=st.sampled_from([0, 0, 1, 2]),
    )
    def race(self, first, rounds, in_club, unfinished):
        able = [pk for pk in self.players if not in_club or pk in self.diary.joined_on]
        for number, field in enumerate(rounds if len(able) > 1 else [], start=1):
            racers = list({pick(able, first + n): None for n in range(len(field))})
            deal = self.take(self.group.start_race(racers, in_club=in_club)).pk
            left_playing = unfinished if number == len(rounds) else 0
            for game, result in zip(list(self.diary.on(deal))[left_playing:], field, strict=False):
                self.finish(game, result)
        self.check()

    @rule(hours=st.sampled_from([5, 9, 14, 24, 48, 24 * 29]), outage=st.booleans())
    def time_passes(self, hours, outage):
        self.take(self.group.pass_time(hours, outage=outage))
        if hours % 2:  # At other times, the next step finds rounds that have yet to be stored.
            self.check()
        else:
            self.reader = None

    @rule(steps=st.lists(single_steps, min_size=1, max_size=4))
    def things_happen(self, steps):
        for asked in steps:
            if step := self.step(*asked):
                before = self.reader
                self.take(step)
                self.check()
                if before and step.about:
                    check_nobody_else_lost(before, self.reader, step.about)

    @rule(
        who=st.tuples(anyone, anyone),
        field=fields,
        between=st.lists(single_steps, max_size=2),
        month_ends=st.sampled_from(["never", "before", "after"]),
        undo=st.booleans(),
    )
    def someone_changes_browser(self, who, field, between, month_ends, undo):
        self.play_the_daily(who[0], field, days_ahead=0)
        if month_ends == "before":
            self.time_passes(hours=4 * 24 + 1, outage=False)
        self.things_happen([("take_over", *who), *between])
        if month_ends == "after":
            self.time_passes(hours=4 * 24 + 1, outage=False)
        self.things_happen([("undo_takeover", -1, 0)] if undo else [])

    @precondition(lambda self: self.in_pairs)
    @rule(
        pairs=st.lists(st.tuples(single_steps, single_steps), min_size=1, max_size=4),
        same=st.booleans(),
    )
    def things_happen_at_once(self, pairs, same):
        for first, second in pairs:
            # Two steps are likeliest to collide when they are about one player.
            second = (second[0], first[1], second[2]) if same else second
            steps = [self.step(*first), self.step(*second)]
            if all(steps) and not {first[0], second[0]} <= {"clear", "bank_some"}:
                together = Barrier(2)
                with ThreadPoolExecutor(2) as threads:
                    answers = list(threads.map(_take_with, steps, [together] * 2))
                self.note(list(zip(steps, answers, strict=True)))
                self.check()

    def teardown(self):
        if hasattr(self, "group"):
            derived = everything_derived()
            rebuild_all()
            rebuilt = everything_derived()
            assert rebuilt["ratings"] == derived["ratings"]
            assert rebuilt == derived

    def player(self, index):
        while len(self.players) < 3:
            self.group.arrive("Newcomer")
        return pick(self.players, index)

    def step(self, name, one, other):
        """None if there is nobody or nothing that it could be about."""
        group, diary, pk = self.group, self.diary, self.player(one)
        playing = [game for game, g in diary.games.items() if g.playing]
        own = pick([game for game in playing if diary.games[game].player == pk] or playing, other)
        final = [game for game, g in diary.games.items() if diary.is_final(g)]
        match name:
            case "merge":
                return group.merge(pk, pick([each for each in self.players if each != pk], other))
            case "lift_ban":
                return (pk := pick(diary.banned - diary.deleted, one)) and group.lift_ban(pk)
            case "void":
                return (game := pick(final, other)) and group.void(game)
            case "try_again":
                return (game := pick(final, other)) and group.try_again(pk, game)
            case "keep_group":
                return (series := pick(diary.series, other)) and group.keep_group(pk, series)
            case "start_challenge":
                code = pick(filter(diary.is_open, diary.challenges), other)
                return code and group.start_challenge(pk, code)
            case "clear":
                return own and group.bank(own, CARDS, 110)
            case "bank_some":
                return own and not diary.games[own].home and group.bank(own, 25, 60)
            case "give_up":
                return own and group.give_up(own)
            case "say_coming":
                return group.say_coming(pk, coming=other % 4 > 0)
            case "move_night":
                return group.move_night(weekday=other % 7)
            case "change_game":
                return group.change_game(to_ours=other % 3 == 0)
            case "take_over":
                former = pick([x for x in diary.joined_on if x != pk], other)
                number = former and self.take(group.ask(pk))
                return number and group.take_over(number, former, pk)
            case "undo_takeover":
                number = pick(diary.takeovers, one)
                return number and group.undo_takeover(number, diary.takeovers[number])
            case "read_league":
                return group.read_league()
        return getattr(group, name)(pk)

    def finish(self, pk, result):
        if pk and self.diary.games[pk].playing:
            if result and not self.diary.games[pk].home:
                self.take(self.group.bank(pk, *result))
            self.take(self.group.give_up(pk))

    def take(self, step):
        self.note([(step, answer := step.take())])
        return answer

    def note(self, taken):
        """Keep each order of these steps that explains their answers."""
        Machine.steps_taken += len(taken)
        diaries = [_after(diary, order) for diary in self.diaries for order in permutations(taken)]
        self.diaries = [d for n, d in enumerate(diaries) if d and d not in diaries[:n]]
        assert self.diaries, f"No order explains the answers {[answer for _, answer in taken]}"
        self.group.tick()
        for diary in self.diaries:
            diary.now = server_clock.now()

    def check(self):
        self.reader = Reader(self.group, self.diary)
        faults = [differences(diary, self.reader) for diary in self.diaries]
        assert not all(faults), faults
        self.diaries = [d for d, fault in zip(self.diaries, faults, strict=True) if not fault]
        for diary in self.diaries:
            diary.leader = diary.leader or self.reader.leader


def _after(diary, taken):
    diary = deepcopy(diary)
    for step, answer in taken:
        if step.possible and step.possible(diary) != bool(answer):
            return None
        if answer:
            step.note(diary, answer)
            diary.follow_up()
    return diary


def _take_with(step, together):
    try:
        connection.ensure_connection()
        together.wait()
        return step.take()
    finally:
        connection.close()


def run(from_seed, examples, **options):
    quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    chosen = settings(max_examples=examples, stateful_step_count=14, **quiet, **options)
    print(f"To run it again: --first-seed={from_seed} --minutes={Machine.in_pairs / 100}")
    run_state_machine_as_test(seed(from_seed)(lambda: Machine()), settings=chosen)


@pytest.mark.slow
def test_every_page_agrees_with_a_recount(transactional_db, clock, request, monkeypatch):
    minutes, first = map(request.config.getoption, ("--minutes", "--first-seed"))
    monkeypatch.setattr(Machine, "clock", clock)
    monkeypatch.setattr(Machine, "in_pairs", minutes > 0)
    stop_at = time.monotonic() + 60 * minutes
    for from_seed in count(first):
        run(from_seed, 8, phases=[Phase.generate])
        if time.monotonic() > stop_at:
            break
    print(f"{Machine.steps_taken:,} steps")
