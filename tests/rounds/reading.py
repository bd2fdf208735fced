"""What the site shows a group, by every page and endpoint, and what its diary says it should."""

import re
from datetime import date, datetime

from django.utils.html import strip_tags

from games import clock
from games.attempts.models import Attempt
from games.races.models import Room
from games.races.snapshot import take_snapshot
from games.reports.series import report_series
from tests.rounds.diary import month_closes
from tests.rounds.group import GAME


def expected(diary, players):
    shown = {("race", deal): diary.race_places(deal) for deal in _races(diary)}
    shown |= {("standings", round): diary.standings(round) for round in _single_tries(diary)}
    shown |= {("series", series): diary.series_table(series) for series in diary.series}
    shown |= {("league", month): diary.league_table(month) for month in _months(diary)}
    shown |= {("totals", pk): diary.totals(pk) for pk in players if diary.can_act(pk)}
    shown["members",] = {pk for pk in diary.joined_on if pk not in diary.banned}
    shown["night",] = night = diary.next_night()
    shown["coming",] = {pk for pk in shown["members",] if diary.coming.get(pk) == night}
    for kind, table in [*(("series", s) for s in diary.finished_series), *_past_months(diary)]:
        rows = shown[kind, table].items()
        shown["title", kind, table] = {pk for pk, (rank, points) in rows if rank == 1 and points}
    return shown


class Reader:
    """Reads the site once, as the club's one idle member. Pages that show one fact must agree."""

    def __init__(self, group, diary):
        self.group, self.diary, self.club = group, diary, group.club.get_absolute_url()
        self.browser = group.watcher[round(clock.seconds()) % len(group.watcher)]
        self.shown, self.ratings = {}, {}
        self._read_club()
        for deal in _races(diary):
            runs = self.api(f"/deals/{deal}")["runs"]
            self.shown["race", deal] = {run["attempt"]: run["place"] for run in runs}
        for round_ in _single_tries(diary):
            self._read_standings(round_)
        for series in diary.series:
            self._read_series(series)
        for pk in filter(diary.can_act, group.zones):
            self._read_totals(pk)
        for path in ["/", *(f"/deals/{deal}" for deal in _races(diary)[-1:])]:
            self.page(path)
        gone = Attempt.objects.filter(player__is_active=False)
        assert not gone.filter(state="playing")
        assert not gone.exclude(player__merged_into=None)

    def page(self, path):
        answer = self.browser.get(path, follow=True)
        assert answer.status_code == 200, (path, answer.status_code)
        return answer

    def api(self, path):
        return self.page(f"/api/v1{path}").json()

    def _read_club(self):
        details = self.api(self.club)
        members = {member["player"] for member in details["members"]}
        self.shown["members",], self.leader = members & self.group.zones.keys(), details["leader"]
        assert self.leader in members
        self.shown["night",] = datetime.fromisoformat(details["next_night"])
        self.shown["coming",] = set(details["coming"])
        honours = self.page(f"{self.club}/champions").text
        for month in _months(self.diary):
            league = self.api(f"{self.club}/league?month={month:%Y-%m}")
            rows = league["rows"]
            self.shown["league", month] = {x["player"]: (x["rank"], x["points"]) for x in rows}
            html = self.page(f"{self.club}/league?month={month:%Y-%m}").text
            assert _table_in(html) == [
                f"{x['rank']} {x['name']} {x['rounds']} {x['points']}" for x in rows
            ]
            if league["final"]:
                listed = re.search(rf'month={month:%Y-%m}".*?<b>(.*?)</b>', honours)
                names = re.findall("<bdi.*?>(.*?)</bdi>", listed[1]) if listed else []
                champions = [row for row in rows if row["rank"] == 1]
                assert sorted(map(_untagged, names)) == sorted(
                    _untagged(x["name"]) for x in champions
                )
                self.shown["title", "league", month] = {row["player"] for row in champions}
        self._read_clubs_own_page(details["members"])

    def _read_clubs_own_page(self, members):
        """It has one month's table, and then the members with no points. Yesterday opens too."""
        html = self.page(self.club).text
        month = re.search(r">(\w+) league<", html)[1]
        points = sorted(int(row.split()[-1]) for row in _table_in(html))
        tables = [
            t
            for (kind, *key), t in self.shown.items()
            if kind == "league" and f"{key[0]:%B}" == month
        ]
        table = max(tables, key=len, default={})
        idle = [0 for member in members if member["player"] not in table]
        assert points == sorted(idle + [points for _, points in table.values()])
        if yesterday := re.search('href="([^"]+)">Yesterday<', html):
            self.page(yesterday[1])

    def _read_standings(self, round_):
        daily = isinstance(round_, date)
        report = self.api(f"/daily/{GAME.slug}?day={round_}" if daily else f"/challenges/{round_}")
        self.shown["standings", round_] = sorted(
            (row["rank"], row["best"], 0 if row["player"] in self.diary.merged else row["player"])
            for row in report["rows"]
        )
        self.page(f"/daily?variant={GAME.slug}&day={round_}" if daily else f"/challenges/{round_}")
        if report["deal"]:
            runs = self.api(f"/deals/{report['deal']}")["runs"]
            placed = sorted((run["place"], run["best"]) for run in runs if run["place"])
            # A banned player's second try holds its place, though their games are not listed.
            kept = [row for row in report["rows"] if row["player"] not in self.diary.merged]
            assert {(row["rank"], row["best"]) for row in kept} <= set(placed)
            assert set(placed) <= {(row["rank"], row["best"]) for row in report["rows"]}

    def _read_series(self, series):
        report = report_series(series)
        rows = _table_in(self.page(f"/series/{series}").text)
        assert len(rows) == len(report.rows)
        for text, row in zip(rows, report.rows, strict=True):
            assert text.startswith(f"{row.rank or '–'} {row.label} {row.points} ")
        scored = sum(bool(row.points) for row in report.rows)
        table = {row.player: (row.rank, row.points) for row in report.rows if row.points}
        self.shown["series", series] = table | {
            row.player: (None, 0) for row in report.rows[scored:]
        }
        if report.finished:
            self.shown["title", "series", series] = {x.player for x in report.rows if x.rank == 1}
        for room in Room.objects.filter(race__series=series, expired=False):
            frame = take_snapshot(room.pk).describe(clock.now())
            in_room = {x["id"]: (x["label"], x["rank"], x["points"]) for x in frame["players"]}
            for row in report.rows[:scored]:
                assert in_room[row.player] == (row.label, row.rank, row.points)
            champions = frame["series"]["champions"]
            assert set(champions or ()) == self.shown.get(("title", "series", series), set())

    def _read_totals(self, pk):
        figures = next(iter(self.api(f"/players/{pk}")["variants"]), {})
        self.shown["totals", pk] = tuple(figures.get(x, 0) for x in ("played", "wins", "race_wins"))
        self.ratings[pk] = figures.get("rating")


def differences(diary, reader):
    should = expected(diary, reader.group.zones)
    for (kind, *_), table in should.items():
        if kind == "series":  # Without points there is no rank to show.
            table |= {pk: (None, 0) for pk, (_, points) in table.items() if not points}
    if diary.leader in should["members",] and diary.leader != reader.leader:
        return {"leader": (diary.leader, reader.leader)}
    return {
        key: {"should": should.get(key), "shown": reader.shown.get(key)}
        for key in should.keys() | reader.shown.keys()
        if should.get(key) != reader.shown.get(key)
    }


def check_nobody_else_lost(before, after, about):
    """Nothing that happens to one player lowers another's points, or takes a title or a rating."""
    for key, was in before.shown.items():
        if key[0] == "title":
            assert was - set(about) <= after.shown[key], key
        elif key[0] in ("series", "league"):
            for pk, (_, points) in was.items():
                assert pk in about or after.shown[key][pk][1] >= points, (key, pk)
    if _races(before.diary) == _races(after.diary):  # The step may have ended a race.
        for pk, rating in before.ratings.items():
            assert pk in about or after.ratings[pk] == rating


def _races(diary):
    return [deal for deal, race in diary.races.items() if race.over]


def _single_tries(diary):
    return {game.round for game in diary.games.values()} - diary.races.keys()


def _months(diary):
    return {diary.league_month(game.round) for game in diary.games.values()} - {None}


def _past_months(diary):
    return [("league", month) for month in _months(diary) if month_closes(month) <= diary.now]


def _table_in(html):
    body = re.search("<tbody>(.*?)</tbody>", html, re.S)
    rows = re.findall("<tr.*?</tr>", body[1], re.S) if body else []
    return [" ".join(strip_tags(row.replace("</td>", " </td>")).split()) for row in rows]


def _untagged(name):
    return name.partition(" #")[0]
