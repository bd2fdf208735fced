"""A daily's number, which never changes once it has been shown."""

from datetime import date

from games.daily.models import Daily, Numbering


def earliest_dealt() -> date | None:
    return Daily.objects.order_by("day").values_list("day", flat=True).first()


def first_day(asked: date) -> date:
    """The date of number 1. On a new site, the first daily to be shown or dealt decides it."""
    numbering = Numbering.objects.first()
    if numbering is None:
        # A site whose dailies are older than this table has counted from the earliest.
        first = earliest_dealt() or asked
        numbering, _ = Numbering.objects.get_or_create(pk=1, defaults={"first_day": first})
    return numbering.first_day


def number_of(day: date, first: date) -> int:
    """An earlier date may still be today further west. Its number is 0."""
    return max((day - first).days + 1, 0)
