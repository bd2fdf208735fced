"""Queries that the ORM compiles once. Compiling a small one costs more than running it."""

import re
from collections.abc import Callable
from datetime import date
from threading import local
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

P = ParamSpec("P")
Row = TypeVar("Row")

_STORABLE_NUMBERS = range(-(2**63), 2**63)
_UNSTORABLE_CHARACTER = re.compile(r"[\0\ud800-\udfff]")


class _Slot(NamedTuple):
    argument: int


class Prepared(local, Generic[P, Row]):
    """Decorates a function that builds a queryset; calling the result gives the rows.

    The function runs once on each thread, with stand-ins for its arguments. So it may only hand
    them to filters, and each must be one number, text or time.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self._build: Callable[..., Any] = build
        self._rows: Any = None

    def __call__(self, *arguments: P.args, **_: P.kwargs) -> list[Row]:
        if self._rows is None:
            self._compile(len(arguments))
        if not all(map(_can_be_stored, arguments)):
            return []
        given = [self._adapt(each) for each in arguments]
        values = [given[each.argument] if type(each) is _Slot else each for each in self._values]
        self._compiler.as_sql = lambda: (self._sql, values)
        return list(self._rows._iterable_class(self._rows))

    def first(self, *arguments: P.args, **keywords: P.kwargs) -> Row | None:
        return next(iter(self(*arguments, **keywords)), None)

    def one(self, *arguments: P.args, **keywords: P.kwargs) -> Row:
        for row in self(*arguments, **keywords):
            return row
        raise self._rows.model.DoesNotExist

    def _adapt(self, value: object) -> object:
        operations = self._compiler.connection.ops
        return operations.adapt_unknown_value(value) if isinstance(value, date) else value

    def _compile(self, arguments: int) -> None:
        rows = self._build(*(RawSQL("%s", [_Slot(index)]) for index in range(arguments)))
        compiler = self._compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._values = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        compiler.get_converters = lambda _: converters
        rows.query.get_compiler = lambda *_, **__: compiler
        self._rows = rows


def _can_be_stored(value: object) -> bool:
    """What cannot be stored matches no row, but a database driver would raise an error."""
    if isinstance(value, str):
        return not _UNSTORABLE_CHARACTER.search(value)
    return not isinstance(value, int) or value in _STORABLE_NUMBERS
