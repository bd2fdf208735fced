"""What both the pages and the API are asked about a club."""

from datetime import date

from pydantic import BaseModel, Field

from games.errors import Refusal
from games.typed_text import fold, quote
from games.zones import find_zone, reader_today


class MonthWanted(BaseModel):
    month: str | None = Field(None, description="Such as `2027-01`. By default this month.")

    def first_day(self) -> date:
        if not self.month:
            return reader_today().replace(day=1)
        try:
            year, month = map(int, fold(self.month).split("-"))
            if 2000 <= year < 3000 and 1 <= month <= 12:
                return date(year, month, 1)
        except ValueError:
            pass
        raise Refusal("not_a_month", text=quote(self.month))


class DayWanted(BaseModel):
    day: date | None = Field(None, ge=date(2000, 1, 1), lt=date(3000, 1, 1))


def known_zone(typed: str) -> str:
    if zone := find_zone(typed):
        return zone.key
    raise Refusal("not_a_zone", text=quote(typed))
