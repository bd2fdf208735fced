"""The calendar of past dailies, and their numbers, which never change once they are shown."""

from calendar import monthrange
from datetime import date

from django.core.cache import cache
from pydantic import BaseModel, Field

from games import clock
from games.attempts.models import State
from games.daily.models import Daily, Numbering
from games.daily.streaks import DailyHistory
from games.deals.models import Deal
from games.engine.variant import Variant


class Day(BaseModel):
    day: date
    number: int
    deal: int | None = Field(description="Null until it has closed.")
    state: State | None = Field(description="Of your attempt, if you made one.")


def dailies_in_month(
    variant: Variant, within: date, history: DailyHistory, today: date
) -> list[Day]:
    """Today's, and earlier ones that were dealt: a day on which nobody played has none."""
    days = [within.replace(day=n + 1) for n in range(monthrange(within.year, within.month)[1])]
    dailies = Daily.objects.filter(slug=variant.slug, day__range=(days[0], days[-1]))
    rows, now = dailies.values_list("day", "deal", "deal__closes_at"), clock.now()
    dealt, played = {day for day, _, _ in rows}, history.days(variant)
    closed = {day: deal for day, deal, closes_at in rows if closes_at and closes_at <= now}
    first = first_day(today)
    return [
        Day(
            day=day,
            number=number_of(day, first),
            deal=closed.get(day),
            state=State(played[day].state) if day in played else None,
        )
        for day in days
        if day == today or day in played or (day in dealt and day < today)
    ]


def deal_of(variant: Variant, day: date) -> Deal | None:
    """In SQL, as every visit and every start asks, and a queryset takes four times as long."""
    query = """SELECT deal.* FROM deals_deal deal JOIN daily_daily daily ON daily.deal_id = deal.id
        WHERE daily.day = %s AND daily.slug = %s"""
    return next(iter(Deal.objects.raw(query, [day, variant.slug])), None)


def earliest_dealt() -> date | None:
    return Daily.objects.order_by("day").values_list("day", flat=True).first()


def first_day(asked: date) -> date:
    """The date of number 1. On a new site, the first daily to be shown or dealt decides it."""
    remembered: date | None = cache.get("first_daily")
    if remembered:
        return remembered
    if stored := Numbering.objects.values_list("first_day", flat=True).first():
        cache.set("first_daily", stored)
        return stored
    # A site whose dailies are older than this table has counted from the earliest.
    first = earliest_dealt() or asked
    numbering, _ = Numbering.objects.get_or_create(pk=1, defaults={"first_day": first})
    return numbering.first_day


def number_of(day: date, first: date) -> int:
    """An earlier date may still be today further west. Its number is 0."""
    return max((day - first).days + 1, 0)
