"""What a group did, and a naive recount of what the site should show. It uses no code of ours."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from math import inf
from zoneinfo import ZoneInfo

CARDS, DEALT_HOME, ROUNDS, BEST_ROUNDS = 52, 4, 2, 20
NIGHT_HOUR, NIGHT_ZONE = 19, "America/New_York"


@dataclass
class Game:
    player: int
    round: object
    """A race's deal, a daily's date, or a challenge's code."""
    began: int
    home: int = 0
    seconds: int = 0
    playing: bool = True
    counts: bool = True
    void: bool = False
    spare: bool = False
    repeat: bool = False
    """It had counted until a merge made it spare."""
    holds_its_place: bool = False

    @property
    def result(self):
        """Lower is better. None without a place."""
        return (-self.home, self.seconds) if self.home and self.seconds > 1 else None


@dataclass
class Line:
    """A game in a table, under the player who has its points."""

    player: int
    hidden: bool = False


@dataclass
class Race:
    series: int
    club_day: date | None
    """Its date in the league, if it is in the club's room."""
    over: bool = False
    outage: bool = False


@dataclass
class Takeover:
    former: int
    newcomer: int
    at: datetime
    joined_on: dict
    leader: int | None
    held: dict = field(default_factory=dict)
    """Who had each line that it moved, by table and game."""
    hid: list = field(default_factory=list)


def closing_of(day):
    return datetime.combine(day + timedelta(days=1), time(13), UTC)


def month_of(day):
    return day.replace(day=1)


def month_closes(month):
    return closing_of(month_of(month + timedelta(days=31)) - timedelta(days=1))


def place_among(game, games):
    return game.result and 1 + sum(g.result < game.result for g in games if g.result)


def points_among(game, games):
    beaten = sum(game.result < g.result for g in games if g.result) if game.result else 0
    return 1 + beaten if game.home else 0


@dataclass
class Diary:
    now: datetime
    games: dict = field(default_factory=dict)
    races: dict = field(default_factory=dict)
    challenges: dict = field(default_factory=dict)
    """Each one's closing time."""
    series: dict = field(default_factory=dict)
    """Each one's lines, by game."""
    finished_series: set = field(default_factory=set)
    league: dict = field(default_factory=dict)
    joined_on: dict = field(default_factory=dict)
    leader: int | None = None
    night_weekday: int | None = None
    coming: dict = field(default_factory=dict)
    """The start of the night that each said yes to."""
    plays_our_game: dict = field(default_factory=lambda: {date.min: True})
    """From each month on. Nobody plays the dailies of the club's other game."""
    removed: set = field(default_factory=set)
    banned: set = field(default_factory=set)
    deleted: set = field(default_factory=set)
    merged: dict = field(default_factory=dict)
    asking: set = field(default_factory=set)
    takeovers: dict = field(default_factory=dict)
    """By number, each player's latest."""

    def can_act(self, player):
        return player not in {*self.banned, *self.deleted, *self.merged}

    def on(self, round):
        return {pk: game for pk, game in self.games.items() if game.round == round}

    def is_open(self, round):
        if isinstance(round, int):
            return not self.races[round].over
        return self.now < (closing_of(round) if isinstance(round, date) else self.challenges[round])

    def is_final(self, game):
        return not game.playing and not (game.round in self.races and self.is_open(game.round))

    def league_month(self, round):
        day = self.races[round].club_day if round in self.races else round
        return month_of(day) if isinstance(day, date) else None

    def counts_daily(self, day):
        return self.plays_our_game[max(month for month in self.plays_our_game if month <= day)]

    def next_night(self):
        """It lasts an hour."""
        hour = self.now.replace(minute=0, second=0, microsecond=0)
        for start in (hour + timedelta(hours=n) for n in range(8 * 24)):
            there = start.astimezone(ZoneInfo(NIGHT_ZONE))
            if (there.weekday(), there.hour) == (self.night_weekday, NIGHT_HOUR):
                return start
        return None

    # What happens

    def begin(self, pk, player, round):
        self.games.setdefault(pk, Game(player, round, began=pk))

    def begin_race(self, deal, series, games, club_start):
        day = club_start and club_start.astimezone(ZoneInfo(NIGHT_ZONE)).date()
        self.races[deal] = Race(series, day)
        for pk, player in games.items():
            self.begin(pk, player, deal)

    def end_games_of(self, player, *, count):
        for game in self.games.values():
            if game.player == player and game.playing:
                game.playing, game.counts = False, game.counts and count
        self.follow_up()

    def leave(self, player):
        self.joined_on.pop(player, None)
        self.coming.pop(player, None)
        self.asking.discard(player)
        self.leader = None if self.leader == player else self.leader

    def change_game(self, *, to_ours):
        furthest_east = (self.now + timedelta(hours=14)).date()
        self.plays_our_game[month_of(month_of(furthest_east) + timedelta(days=31))] = to_ours

    def void(self, pk):
        self.games[pk].void = True
        for lines in (self.league, *self.series.values()):
            if pk in lines:
                lines[pk].hidden = True

    def merge(self, guest, account):
        self.merged = {g: account if a == guest else a for g, a in self.merged.items()}
        self.merged[guest] = account
        stays = [self.joined_on.pop(each) for each in (guest, account) if each in self.joined_on]
        if stays:
            self.joined_on[account] = min(stays)
            self.removed.discard(account)
        elif guest in self.removed:
            self.removed.add(account)
        self.leader = account if self.leader == guest else self.leader
        said = self.coming.pop(guest, None)
        if said and said == self.next_night():
            self.coming[account] = said
        for game in self.games.values():
            game.player = account if game.player == guest else game.player
        for round in {game.round for game in self.games.values()}:
            for pk in self._spares([pk for pk, g in self.on(round).items() if g.player == account]):
                game = self.games[pk]
                game.holds_its_place |= self._in_standings(game) and not self.is_open(round)
                game.spare, game.repeat = True, game.counts
        for lines in self._open_tables():
            for line in lines.values():
                line.player = account if line.player == guest else line.player

    def take_over(self, number, former, newcomer):
        both = {former, newcomer}
        done = Takeover(former, newcomer, self.now, dict(self.joined_on), self.leader)
        self.takeovers = {
            n: each for n, each in self.takeovers.items() if not both & {each.former, each.newcomer}
        } | {number: done}
        self.asking -= both
        hidden = [key for key, line in self._club_lines().items() if line.hidden]
        for table, lines, is_open in self._club_tables():
            giver = former if is_open else self._best_of_two(table, lines, former, newcomer)
            moves = {giver: newcomer} | ({} if is_open else {newcomer: giver})
            for pk, line in lines.items() if giver else ():
                if line.player in moves:
                    done.held[table, pk], line.player = line.player, moves[line.player]
        self._pass_membership(former, newcomer, self.joined_on[former])
        self.leader = newcomer if self.leader == former else self.leader
        self.follow_up()
        done.hid = [k for k, x in self._club_lines().items() if x.hidden and k not in hidden]

    def can_undo(self, number):
        done = self.takeovers.get(number)
        return bool(
            done
            and self.now < done.at + timedelta(days=30)
            and self.can_act(done.former)
            and done.former not in {*self.joined_on, *self.removed}
            and done.newcomer not in self.merged
        )

    def undo_takeover(self, number):
        done = self.takeovers.pop(number)
        for table, lines, is_open in self._club_tables():
            for pk, line in lines.items():
                line.player = done.held.get((table, pk), line.player)
                line.hidden &= not (is_open and (table, pk) in done.hid) or self.games[pk].void
        stays = done.newcomer in self.joined_on and done.newcomer in done.joined_on
        self._pass_membership(done.newcomer, done.former, done.joined_on[done.former])
        if stays:
            self.joined_on[done.newcomer] = done.joined_on[done.newcomer]
        if done.leader == done.former:
            self.leader = done.former
        elif done.leader is None or self.leader == done.newcomer:
            self.leader = None

    def _pass_membership(self, holder, to, joined_on):
        self.joined_on.pop(holder, None)
        self.joined_on[to] = joined_on
        said = self.coming.pop(holder, None)
        if self.coming.get(to) != self.next_night():
            self.coming[to] = said

    def _best_of_two(self, table, lines, former, newcomer):
        """Who has the better row in a finished table, if that is `former` or a guest of theirs."""
        sums = self._sums(lines, BEST_ROUNDS if isinstance(table, date) else None)
        rows = [
            (points, now == newcomer, player)
            for player, points in sums.items()
            if (now := self.merged.get(player, player)) in (former, newcomer)
        ]
        return max(rows)[2] if rows and not max(rows)[1] else None

    def _club_tables(self):
        """Each one's name, its lines, and whether it is open."""
        for month in {self.league_month(self.games[pk].round) for pk in self.league}:
            lines = self._league_lines(month)
            yield month, lines, self.now < month_closes(month)
        for series in {race.series for race in self.races.values() if race.club_day}:
            yield series, self.series.get(series, {}), series not in self.finished_series

    def _club_lines(self):
        return {
            (table, pk): x for table, lines, _ in self._club_tables() for pk, x in lines.items()
        }

    def _was_taken_over(self, game):
        """Its player already has another browser's game in that round."""
        return any(
            line.player == game.player != self.games[pk].player
            for pk, line in self.league.items()
            if self.games[pk].round == game.round
        )

    def pass_time(self, until, *, outage):
        for deal, race in self.races.items():
            if not race.over:
                race.outage = outage
                for game in self.on(deal).values():
                    game.counts &= not (outage and game.playing)
                    game.playing = False
        before, self.now = self.now, until
        for game in self.games.values():
            game.playing &= self.is_open(game.round)
        self.now = before
        self.follow_up()
        self.now, self.finished_series = until, set(self.series)

    def follow_up(self):
        """Settle the race that nobody is left in, and enter members' games in the league."""
        for deal, race in self.races.items():
            if not race.over and not any(game.playing for game in self.on(deal).values()):
                race.over = True
                lines = self.series.setdefault(race.series, {})
                lines |= {pk: Line(game.player) for pk, game in self.on(deal).items()}
                if len({self.games[pk].round for pk in lines}) == ROUNDS:
                    self.finished_series.add(race.series)
                if race.club_day and not race.outage:
                    self.league |= {
                        pk: Line(game.player)
                        for pk, game in self.on(deal).items()
                        if game.home and game.player in self.joined_on.keys() - self.deleted
                    }
        for pk, game in self.games.items():
            if (
                isinstance(game.round, date)
                and self.is_open(game.round)
                and self.counts_daily(game.round)
                and self.joined_on.get(game.player, date.max) <= game.round
                and game.player not in self.banned
                and self._counts(game)
                and game.home
                and not self._was_taken_over(game)
            ):
                self.league.setdefault(pk, Line(game.player))
        for lines in self._open_tables():
            for key in {(line.player, self.games[pk].round) for pk, line in lines.items()}:
                alike = [
                    pk
                    for pk, line in lines.items()
                    if (line.player, self.games[pk].round) == key and not line.hidden
                ]
                for pk in self._spares(alike):
                    lines[pk].hidden = True

    # What the site should show

    def race_places(self, deal):
        games = self.on(deal)
        return {
            pk: place_among(game, games.values())
            for pk, game in games.items()
            if not game.void and game.player not in self.banned and (game.home or not game.repeat)
        }

    def standings(self, round):
        """The places and results, and the players but for a second try's."""
        games = [game for game in self.on(round).values() if self._in_standings(game)]
        return sorted(
            (place_among(game, games), game.home, 0 if game.spare else game.player)
            for game in games
        )

    def series_table(self, series):
        return self._table(self.series.get(series, {}), best_of=None)

    def league_table(self, month):
        return self._table(self._league_lines(month), BEST_ROUNDS)

    def _league_lines(self, month):
        return {
            pk: x
            for pk, x in self.league.items()
            if self.league_month(self.games[pk].round) == month
        }

    def totals(self, player):
        """Games played, deals solved and races won."""
        games = [g for g in self.games.values() if g.player == player and self._counts(g)]
        solved = [game for game in games if game.home == CARDS and game.result]
        return len(games), len(solved), sum(map(self._wins_its_race, games))

    def _sums(self, lines, best_of):
        earned = {}
        for pk, line in lines.items():
            game = self.games[pk]
            rivals = [self.games[each] for each in lines if self.games[each].round == game.round]
            cut_off = game.round in self.races and self.races[game.round].outage
            if not line.hidden and self.merged.get(line.player, line.player) not in self.banned:
                earned.setdefault(line.player, []).append(
                    0 if cut_off else points_among(game, rivals)
                )
        return {
            player: sum(sorted(each, reverse=True)[:best_of]) for player, each in earned.items()
        }

    def _table(self, lines, best_of):
        """By player, their rank and points."""
        sums = self._sums(lines, best_of)
        return {
            self.merged.get(player, player): (1 + sum(points < p for p in sums.values()), points)
            for player, points in sorted(sums.items(), key=lambda row: row[1])
        }

    def _open_tables(self):
        month_is_open = {
            pk: line
            for pk, line in self.league.items()
            if self.now < month_closes(self.league_month(self.games[pk].round))
        }
        return [
            month_is_open,
            *(x for s, x in self.series.items() if s not in self.finished_series),
        ]

    def _spares(self, pks):
        def order(pk):
            game = self.games[pk]
            in_race = (game.result or (inf,)) if game.round in self.races else ()
            return game.spare or game.void, in_race, not game.home, game.began

        return sorted(pks, key=order)[1:]

    def _counts(self, game):
        return self.is_final(game) and game.counts and not (game.void or game.spare)

    def _in_standings(self, game):
        if game.holds_its_place:
            return not game.void
        return bool(self._counts(game) and game.result) and game.player not in self.banned

    def _wins_its_race(self, game):
        if game.round not in self.races or self.races[game.round].outage or not game.result:
            return False
        rivals = [g for g in self.on(game.round).values() if g.home and g.player != game.player]
        got_far = any(
            g.result and 3 * (g.home - DEALT_HOME) >= CARDS - DEALT_HOME
            for g in self.on(game.round).values()
        )
        return (
            got_far and bool(rivals) and all(not g.result or game.result < g.result for g in rivals)
        )
