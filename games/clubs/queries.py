"""What both the pages and the API are asked about a club."""

from datetime import date
from functools import cache
from zoneinfo import available_timezones

from django.utils.timezone import get_current_timezone
from pydantic import BaseModel, Field

from games.daily.days import today
from games.errors import Refusal
from games.typed_text import fold, quote


class MonthWanted(BaseModel):
    month: str | None = Field(None, description="Such as `2027-01`. By default this month.")

    def first_day(self) -> date:
        if not self.month:
            return today(get_current_timezone()).replace(day=1)
        try:
            year, month = map(int, fold(self.month).split("-"))
            if 2000 <= year < 3000 and 1 <= month <= 12:
                return date(year, month, 1)
        except ValueError:
            pass
        raise Refusal(f"month: {quote(self.month)} is not a month. Write it like 2027-01.")


def known_zone(typed: str) -> str:
    if zone := _zones().get(fold(typed)):
        return zone
    raise Refusal(f"zone: {quote(typed)} is not a time zone. Write it like Europe/London.")


@cache
def _zones() -> dict[str, str]:
    return {fold(zone): zone for zone in available_timezones()}
