"""A small group on the real site, the steps that it can take, and the diary's note of each."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import time, timedelta
from itertools import chain
from zoneinfo import ZoneInfo

from games import clock as server_clock
from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.models import Attempt
from games.attempts.starting import race_ghosts, start_solo
from games.challenges.operations import create_challenge, find_challenge, start_challenge
from games.clubs.attendance import say_coming
from games.clubs.leadership import change_game, remove_member, set_night
from games.clubs.membership import create_club, join_club, keep_group, leave_club
from games.clubs.models import Club, LeagueScore
from games.clubs.race_night import Night, next_night
from games.clubs.takeover_requests import ask_to_take_over
from games.clubs.takeovers import confirm, undo
from games.daily.starting import start_daily
from games.deals.models import Deal
from games.engine.variants import VARIANTS
from games.errors import Refusal
from games.players.models import Player
from games.players.operations import create_guest
from games.races import actions, seating
from games.races.downtime import record_uptime
from games.races.models import Race, Room, Seat, SeriesScore, Uptime
from games.races.options import RoomOptions
from games.realtime.deadlines import fire_deadlines
from tests.clubs.helpers import device_in
from tests.rounds.diary import CARDS, NIGHT_HOUR, NIGHT_ZONE, ROUNDS, Diary
from tests.support.games import play, resign, stock_pool

GAME = VARIANTS["box-kite-sprint"]
ZONES = ("Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Berlin", "Etc/GMT+5")
NAMES = ("Ann", "Sam", "太郎", "Sam", "Di")


@dataclass
class Step:
    do: Callable
    """Its answer is passed to `note`. A refusal is an answer of False."""
    note: Callable = lambda diary, answer: None
    possible: Callable | None = None
    """Whether it should succeed. None where the diary cannot tell."""
    about: tuple = ()
    """The players who alone may lose by it, if it is no game's result."""

    def take(self):
        try:
            answer = self.do()
        except Refusal:
            return False
        return True if answer is None else answer


class Group:
    """Each step reads its players before it is taken, as a request that is on its way has."""

    def __init__(self, clock):
        self.clock, self.zones = clock, {}
        founder, watcher = self.arrive("Bo"), create_guest("Watcher")
        self.room = seating.create_room(founder, RoomOptions(variant=GAME.slug, rounds=ROUNDS))
        self.club = create_club(founder, "The Table", GAME, self.zones[founder.pk])
        Room.objects.filter(pk=self.club.room_id).update(rounds=ROUNDS)
        join_club(self.club, watcher)
        self.watcher = [device_in(zone, watcher) for zone in ZONES]

    def first_diary(self):
        [founder] = self.zones
        return Diary(server_clock.now(), joined_on={founder: self.today(founder)}, leader=founder)

    def arrive(self, name=None):
        player = create_guest(name or NAMES[len(self.zones) % len(NAMES)])
        self.zones[player.pk] = ZONES[len(self.zones) % len(ZONES)]
        if not name:
            seating.join_room(self.room, player)
        return player

    def today(self, player):
        return server_clock.now().astimezone(ZoneInfo(self.zones[player])).date()

    def tick(self):
        """A second passes. Between races everyone looks away, so that no timer starts the next."""
        self.clock.skip(1)
        racing = Race.objects.filter(settled_at=None).values("room")
        seating.mark_seen(list(Seat.objects.filter(room__in=racing).values_list("pk", flat=True)))
        self._look_away(Seat.objects.exclude(room__in=racing))

    # Playing

    def start_daily(self, pk, days_ahead=0):
        player, day = _player(pk), self.today(pk) + timedelta(days=days_ahead)
        _have_a_deal()
        return Step(
            lambda: start_daily(player, GAME, day).pk,
            lambda diary, game: diary.begin(game, pk, day),
            None if days_ahead else lambda diary: diary.can_act(pk),
        )

    def make_challenge(self, pk):
        player, closes = _player(pk), server_clock.now() + timedelta(hours=20, minutes=15)
        _have_a_deal()
        return Step(
            lambda: _closing(create_challenge(player, GAME, 20), closes),
            lambda diary, code: diary.challenges.update({code: closes}),
            lambda diary: diary.can_act(pk),
        )

    def start_challenge(self, pk, code):
        player = _player(pk)
        return Step(
            lambda: start_challenge(player, find_challenge(code)).pk,
            lambda diary, game: diary.begin(game, pk, code),
            lambda diary: diary.can_act(pk),
        )

    def start_race(self, racers, *, in_club):
        def start():
            room = Room.objects.get(pk=self.club.room_id if in_club else self.room.pk)
            if room.expired:
                options = RoomOptions(variant=GAME.slug, rounds=ROUNDS)
                room = self.room = seating.create_room(_player(racers[0]), options)
            for pk in racers:
                seating.join_room(room, _player(pk))
            _have_a_deal()
            seating.mark_connected(room.pk, racers)
            room.refresh_from_db()
            if not room.running_race:
                actions.start_now(room.pk, room.host_id)
                room.refresh_from_db()
            self.clock.set(room.race.starts_at)
            return room.race

        def note(diary, race):
            games = dict(race.attempts.values_list("pk", "player"))
            assert sorted(games.values()) == sorted(racers)
            diary.begin_race(race.pk, race.series_id, games, race.starts_at if in_club else None)

        return Step(start, note, lambda diary: True)

    def bank(self, pk, home, seconds):
        """Banking every card ends the game."""

        def note(diary, _):
            game = diary.games[pk]
            game.home, game.seconds, game.playing = home, seconds, home < CARDS

        attempt = Attempt.objects.get(pk=pk)
        return Step(
            lambda: _stored(attempt, home, seconds), note, lambda diary: diary.games[pk].playing
        )

    def give_up(self, pk):
        attempt = Attempt.objects.get(pk=pk)
        return Step(
            lambda: resign(attempt), lambda diary, _: setattr(diary.games[pk], "playing", False)
        )

    def try_again(self, pk, game):
        player, deal = _player(pk), Attempt.objects.get(pk=game).deal
        return Step(lambda: _stored(race_ghosts(player, deal), CARDS, 30), about=(pk,))

    def start_solo(self, pk):
        player = _player(pk)
        return Step(lambda: start_solo(player, GAME, seed="a"), possible=lambda d: d.can_act(pk))

    def pass_time(self, hours, *, outage):
        until = server_clock.now() + timedelta(hours=hours)

        def wait():
            self._look_away(Seat.objects.all())
            if outage:
                record_uptime()
            self.clock.skip(3600)
            fire_deadlines()
            Uptime.objects.all().delete()
            self.clock.set(until)
            fire_deadlines()

        return Step(wait, lambda diary, _: diary.pass_time(until, outage=outage))

    # The club

    def join(self, pk):
        player, club, day = _player(pk), self._club(), self.today(pk)
        return Step(
            lambda: join_club(club, player, self.zones[pk]),
            lambda diary, _: diary.joined_on.setdefault(pk, day),
            lambda diary: diary.can_act(pk) and pk not in diary.removed,
        )

    def leave(self, pk):
        def note(diary, _):
            if diary.can_act(pk) and pk in diary.joined_on:
                diary.leave(pk)

        club = self._club()
        return Step(lambda: leave_club(club, pk), note, about=(pk,))

    def remove(self, pk):
        def note(diary, _):
            if diary.can_act(pk) and pk in diary.joined_on:
                diary.leave(pk)
                diary.removed.add(pk)

        club = self._club()
        leader = club.leader
        return Step(lambda: remove_member(club, leader, pk), note, about=(pk,))

    def keep_group(self, pk, series):
        """In the club's room, this joins the club or is refused. Elsewhere it makes another."""
        player = _player(pk)
        return Step(
            lambda: keep_group(player, "Another", GAME, self.zones[pk], series).pk,
            lambda diary, club: club == self.club.pk and self.join(pk).note(diary, True),
            about=(pk,),
        )

    def move_night(self, weekday):
        club, night = self._club(), Night(weekday, time(NIGHT_HOUR), NIGHT_ZONE)
        leader = club.leader
        return Step(
            lambda: set_night(club, leader, night),
            lambda diary, _: setattr(diary, "night_weekday", weekday),
        )

    def change_game(self, *, to_ours):
        club, game = self._club(), GAME if to_ours else VARIANTS["freecell"]
        leader = club.leader
        return Step(
            lambda: change_game(club, leader, game),
            lambda diary, _: diary.change_game(to_ours=to_ours),
        )

    def say_coming(self, pk, *, coming=True):
        player, club = _player(pk), self._club()
        night = next_night(club)
        return Step(
            lambda: say_coming(club, player, night, coming=coming),
            lambda diary, _: diary.coming.update({pk: night if coming else None}),
            lambda d: d.can_act(pk) and pk in d.joined_on and night == d.next_night(),
            (pk,),
        )

    def ask(self, pk):
        player, club = _player(pk), self._club()
        return Step(
            lambda: ask_to_take_over(club, player),
            lambda diary, _: diary.asking.add(pk),
            lambda diary: diary.can_act(pk) and pk not in diary.removed,
        )

    def take_over(self, number, former, newcomer):
        def possible(diary):
            racing = any(
                game.player == former and diary.races[game.round].club_day
                for game in diary.games.values()
                if _in_a_running_race(diary, game)
            )
            asked = newcomer in diary.asking - diary.removed and diary.can_act(newcomer)
            return asked and diary.can_act(former) and former in diary.joined_on and not racing

        club = self._club()
        return Step(
            lambda: confirm(club, number, former, by=None),
            lambda diary, _: diary.take_over(number, former, newcomer),
            possible,
            (former, newcomer),
        )

    def undo_takeover(self, number, takeover):
        club, former = self._club(), _player(takeover.former)
        return Step(
            lambda: undo(club, number, by=former),
            lambda diary, _: diary.undo_takeover(number),
            lambda diary: diary.can_undo(number),
            (takeover.former, takeover.newcomer),
        )

    def read_league(self):
        """The first reading after a round has closed is what stores it."""
        path = f"/api/v1{self.club.get_absolute_url()}/league"
        return Step(lambda: self.watcher[0].get(path).status_code == 200, possible=lambda d: True)

    # What happens later

    def merge(self, guest, account):
        def possible(diary):
            racing = [g.player for g in diary.games.values() if _in_a_running_race(diary, g)]
            rivals = guest in racing and account in racing
            return diary.can_act(guest) and diary.can_act(account) and not rivals

        players = _player(guest), _player(account)
        return Step(
            lambda: merge_guest(*players),
            lambda diary, _: diary.merge(guest, account),
            possible,
            (guest, account),
        )

    def ban(self, pk):
        def note(diary, _):
            diary.banned.add(pk)
            diary.end_games_of(pk, count=False)

        player = _player(pk)
        return Step(lambda: set_banned(player, True), note, _exists(pk), (pk,))

    def lift_ban(self, pk):
        player = _player(pk)
        return Step(
            lambda: set_banned(player, False), lambda d, _: d.banned.discard(pk), _exists(pk)
        )

    def void(self, game):
        owner = Attempt.objects.get(pk=game).player_id
        # A takeover may have given its points to another browser.
        scores = [model.objects.filter(attempt=game) for model in (LeagueScore, SeriesScore)]
        holders = [each.player.merged_into_id or each.player_id for each in chain(*scores)]
        return Step(
            lambda: void_result(game), lambda diary, _: diary.void(game), about=(owner, *holders)
        )

    def delete(self, pk):
        def note(diary, _):
            diary.deleted.add(pk)
            diary.end_games_of(pk, count=True)
            diary.leave(pk)

        player = _player(pk)
        return Step(lambda: delete_player(player), note, lambda d: pk not in d.merged, (pk,))

    def _club(self):
        return Club.objects.get(pk=self.club.pk)

    def _look_away(self, seats):
        for room, player in seats.filter(connected=True, dropped=False).values_list(
            "room", "player"
        ):
            seating.mark_dropped(room, player)


def _player(pk):
    return Player.objects.get(pk=pk)


def _exists(pk):
    return lambda diary: pk not in diary.deleted and pk not in diary.merged


def _in_a_running_race(diary, game):
    return game.round in diary.races and diary.is_open(game.round)


def _have_a_deal():
    stock_pool(GAME.slug, max(2 - Deal.objects.filter(pooled=True).count(), 0))


def _closing(challenge, closes):
    """Away from the minute at which the clock stops, as the dailies' closing is."""
    Deal.objects.filter(pk=challenge.pk).update(closes_at=closes)
    return challenge.code


def _stored(attempt, home, seconds):
    try:
        play(attempt, home, ms=1000 * seconds)
    except AssertionError:  # The game was over. The diary checks that it should have been.
        return False
    return True
