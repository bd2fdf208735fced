"""Asking for one page of a list, and describing it."""

from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from pydantic import BaseModel, Field

PageNumber = Annotated[int, Field(ge=1, le=10_000_000)]
Id = Annotated[int, Field(ge=1, lt=2**63)]
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


class PageWanted(BaseModel):
    page: PageNumber = 1
    size: int = Field(default=25, ge=1, le=100, description="Rows a page.")

    @property
    def start(self) -> int:
        return (self.page - 1) * self.size

    def cut(self, rows: Rows) -> Rows:
        return rows[self.start : self.start + self.size]

    def page_of(self, position: int) -> int:
        """Where the row with that many before it is."""
        return position // self.size + 1

    def out_of(self, count: int) -> "Paged":
        pages = self.page_of(max(count - 1, 0))
        return Paged(page=self.page, pages=pages, count=count, more=self.page < pages)


class Paged(BaseModel):
    page: int
    pages: int
    count: int = Field(description="Rows on all pages.")
    more: bool = Field(description="Whether there is a later page.")
