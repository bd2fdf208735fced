"""A club's members as those who call them need them: their clocks, and who is still missing."""

from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from games.attempts.models import Attempt, Mode
from games.clubs.attendance import who_is_coming
from games.daily.days import today
from games.daily.models import Daily
from games.reports.clubs import ClubReport, Member
from games.reports.night_times import SameClock, times_for


class RollCall:
    def __init__(self, report: ClubReport) -> None:
        self.club = report.club
        self._zones, self._members = report.zones, report.members

    @cached_property
    def coming(self) -> list[Member]:
        players = set(who_is_coming(self.club))
        return [member for member in self._members if member.player in players]

    def yet_to_play(self) -> list[Member]:
        """Those who have not begun the daily of their own date, whatever the reader's is."""
        dates = {zone: today(ZoneInfo(zone)) for zone in set(self._zones.values())}
        dailies = Daily.objects.filter(day__in=set(dates.values()))
        days = {
            each.pk: each.day for each in dailies if each.variant == self.club.variant_on(each.day)
        }
        tries = Attempt.objects.filter(deal__in=days, mode=Mode.DAILY, player__in=self._zones)
        taken_over = self.club.scores.filter(day__in=days.values(), deal__in=days)
        begun = {
            (player, days[deal])
            for games in (tries, taken_over)
            for player, deal in games.values_list("player", "deal")
        }
        return [
            member
            for member in self._members
            if (member.player, dates[self._zones[member.player]]) not in begun
        ]

    def times(self, start: datetime, weeks: int) -> list[SameClock]:
        zones = ((member.name, self._zones[member.player]) for member in self._members)
        return times_for(zones, start, weeks)
