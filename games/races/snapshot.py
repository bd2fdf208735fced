"""A room at one moment, as everyone in it may see it.

They read different languages, so its few words are English, whoever's request caused it. Each has
a code or a flag beside it, from which a page words it.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count
from django.utils import translation

from games import clock
from games.attempts.log import Timeline, timeline_of
from games.attempts.models import Attempt, Mode, State, Unranked
from games.engine.shuffle import fingerprint
from games.frames import Highlight, Phase, RoomClub, RoomFrame, RoomPlayer, RoomRace, RoomSeries
from games.players.made_up_names import is_worded
from games.races.bots import score_bot
from games.races.head_starts import WIDE_GAP_TENTHS
from games.races.highlights import highlights_of
from games.races.labels import labels_in
from games.races.loading import load_room, seats_in
from games.races.models import Race, Room, Seat, SeatStatus
from games.races.results import assign_places
from games.races.seating import MAX_RACERS
from games.races.series import SeriesTable, table_of
from games.rounds.tables import TableRow


@dataclass
class Snapshot:
    room: Room
    seats: dict[int, Seat]
    """By player, in order of arrival."""
    labels: dict[int, str]
    """Those who left keep theirs too, so that nobody's number changes."""
    attempts: dict[int, Attempt] = field(default_factory=dict)
    """The latest race's, by player. A bot's is cut off at the time of the snapshot."""
    bot_timelines: dict[int, Timeline] = field(default_factory=dict)
    """By player, while the race runs. They reach into the future, so they are never sent."""
    table: SeriesTable | None = None
    """Of the latest race's series."""
    wins: dict[int, int] = field(default_factory=dict)
    """By player: their first places in this room."""
    highlights: dict[int, Highlight] = field(default_factory=dict)
    """By player, between races."""
    previous_series: int | None = None
    club: RoomClub | None = None

    def phase(self, now: datetime) -> Phase:
        race = self.room.race
        if race is None:
            return "lobby"
        if race.settled_at:
            return "results"
        return "countdown" if now < race.starts_at else "racing"

    def describe(self, now: datetime) -> RoomFrame:
        room, labels = self.room, self.labels
        seats = [seat for seat in self.seats.values() if not seat.player.banned]
        left = [seat for seat in seats if seat.status == SeatStatus.LEFT and seat.player.is_active]
        return {
            "type": "room",
            "code": room.code,
            "now": clock.epoch_ms(now),
            "phase": self.phase(now),
            "host": room.host_id,
            "public": room.public,
            "auto_start_at": clock.epoch_ms(room.next_start_at) if room.next_start_at else None,
            "may_hold": room.auto_start_at is not None and not room.public,
            "dealing": room.dealing_since is not None,
            "settings": {
                "variant": room.slug,
                "difficulty": room.difficulty,
                "minutes": room.minutes,
                "rounds": room.rounds,
                "last_call": room.last_call,
                "undo": room.undo,
                "open_boards": room.open_boards,
                "head_starts": room.head_starts,
                "locked": room.locked,
            },
            "wide_gap": any(
                seat.seated and seat.suggested_head_start >= WIDE_GAP_TENTHS for seat in seats
            ),
            "race": _describe_race(room.race) if room.race else None,
            "series": self._describe_series(),
            "club": self.club,
            "players": [
                self._describe_player(seat, labels[seat.player_id])
                for seat in seats
                if seat.seated or seat.player_id in self.attempts or self._score_of(seat)
            ],
            "left": [
                {"id": seat.player_id, "label": labels[seat.player_id]}
                for seat in left[-MAX_RACERS:]
            ],
        }

    def _score_of(self, seat: Seat) -> TableRow | None:
        return self.table.rows.get(seat.player_id) if self.table else None

    def _describe_series(self) -> RoomSeries:
        table = self.table
        races = table.races if table else []
        return {
            "id": table.series.pk if table else None,
            "round": len(races),
            "rounds": table.series.rounds if table else self.room.rounds,
            "deals": [race.pk for race in races if race.settled_at],
            "champions": table.champions if table else None,
            "previous": self.previous_series,
        }

    def _describe_player(self, seat: Seat, label: str) -> RoomPlayer:
        attempt, race = self.attempts.get(seat.player_id), self.room.race
        score, caveats = self._score_of(seat), _caveats(attempt)
        return {
            "id": seat.player_id,
            "name": seat.player.name,
            "label": label,
            "worded": is_worded(seat.player),
            "emblem": seat.emblem,
            "bot": seat.player.bot or None,
            "seated": seat.seated,
            "removed": seat.status == SeatStatus.REMOVED or (seat.parting and not seat.seated),
            "ready": seat.ready,
            "practising": seat.practising,
            "connected": seat.connected or bool(seat.player.bot),
            "away": not (seat.present or seat.player.bot),
            "wins": self.wins.get(seat.player_id, 0),
            "points": score.points if score else 0,
            "round_points": score.by_deal.get(race.pk) if score and race else None,
            "rank": score.rank if score else None,
            "rank_before": self.table.ranks_before.get(seat.player_id) if self.table else None,
            "head_start": self.room.head_start_of(seat),
            "head_start_fixed": seat.fixed_head_start is not None,
            "race_head_start": attempt.head_start if attempt else 0,
            "attempt": attempt.pk if attempt else None,
            "state": State(attempt.state) if attempt else None,
            "banked": attempt.banked if attempt else 0,
            "best": attempt.best if attempt else 0,
            "time_ms": attempt.best_ms if attempt else None,
            "place": attempt.place if attempt else None,
            "highlight": self.highlights.get(seat.player_id),
            "caveats": caveats,
            "unranked_because": _in_english(attempt) if attempt and caveats else None,
        }


def take_snapshot(room_id: int) -> Snapshot:
    room = load_room(room_id)
    seats = {seat.player_id: seat for seat in seats_in(room_id)}
    with translation.override(None):
        labels = labels_in(room, [seat.player for seat in seats.values()], seats.values())
    snapshot = Snapshot(room, seats, labels)
    if room.for_club:
        snapshot.club = {"requests": room.club.takeovers.waiting().count()}
    if room.race is None:
        return snapshot
    for attempt in sorted(room.race.attempts, key=lambda attempt: attempt.precedence):
        if seat := snapshot.seats.get(attempt.player_id):
            attempt.deal, attempt.player = room.race.deal, seat.player
            if attempt.unranked == Unranked.VOID:
                attempt.place = None
            snapshot.attempts.setdefault(attempt.player_id, attempt)
    snapshot.table = table_of(room.race.series) if room.race.series else None
    if room.race.number > room.race.round and not room.public:
        earlier = room.series.filter(pk__lt=room.race.series_id or 0).order_by("pk")
        snapshot.previous_series = earlier.values_list("pk", flat=True).last()
    firsts = Attempt.objects.shown().filter(deal__race__room=room, mode=Mode.RACE, place=1)
    snapshot.wins = dict(firsts.values_list("player").annotate(Count("deal", distinct=True)))
    if race := room.running_race:
        for player_id, attempt in snapshot.attempts.items():
            if attempt.player.bot and attempt.scored_at is None:
                snapshot.bot_timelines[player_id] = timeline_of(race.deal, bytes(attempt.log))
                score_bot(attempt, race.deal, race.ms_at(min(clock.now(), race.ends_at)))
        assign_places(each for each in snapshot.attempts.values() if each.state == State.CLEARED)
    elif snapshot.table:
        snapshot.highlights = highlights_of(snapshot.table)
    return snapshot


def _caveats(attempt: Attempt | None) -> list[str]:
    """Head starts need none: everyone sees them, and the race counts in its series."""
    return attempt.caveats if attempt and attempt.caveats != [Unranked.HEAD_STARTS] else []


def _in_english(attempt: Attempt) -> str | None:
    with translation.override(None):
        return attempt.unranked_because


def _describe_race(race: Race) -> RoomRace:
    deal = race.deal
    return {
        "deal": deal.pk,
        "number": race.number,
        "variant": deal.slug,
        "cards": deal.variant.cards,
        "difficulty": deal.difficulty or None,
        "wanted_difficulty": race.wanted_difficulty,
        "minutes": round((race.limit_at - race.starts_at).total_seconds() / 60),
        "last_call": race.last_call,
        "fingerprint": fingerprint(deal.variant, deal.seed),
        "starts_at": clock.epoch_ms(race.starts_at),
        "ends_at": clock.epoch_ms(race.cut_off_at or race.ends_at),
        "ends_because": race.ends_because,
        "deadline_at": clock.epoch_ms(race.ends_at),
        "entry_until": clock.epoch_ms(race.entry_until),
        "waiting_since": clock.epoch_ms(race.waiting_since) if race.waiting_since else None,
        "undo": race.undo,
        "open_boards": race.open_boards,
        "seed": None if deal.secret else deal.seed,
    }
