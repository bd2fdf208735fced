"""Writing rows of boards, with their ladders kept in step."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Generic, TypeVar

from django.db import connection, models

from games.leaderboards.ladders import StoredLadder
from games.leaderboards.models import Board, BoardRow
from games.leaderboards.periods import BoardName

Row = TypeVar("Row", bound=BoardRow)

_LOCK_ID = int.from_bytes(b"boards")


def lock_boards() -> None:
    """Make writers of boards take turns until the transaction ends, as all writers do on SQLite.

    Take it after any locks on rooms, players and attempts, never before.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_ID])


def find_board(wanted: BoardName) -> Board:
    """The board, or an empty one if it has never had a result."""
    return Board.objects.filter(name=wanted.name).first() or Board(pk=0, name=wanted.name)


def open_boards(wanted: set[BoardName]) -> dict[BoardName, Board]:
    """The boards with these names, made where missing. The boards must be locked."""
    found = Board.objects.filter(name__in=[each.name for each in wanted])
    boards = {BoardName(board.name, board.expires): board for board in found}
    missing = {each: Board(**each._asdict()) for each in wanted - boards.keys()}
    Board.objects.bulk_create(missing.values())
    return boards | missing


def save_spans(boards: Iterable[Board]) -> None:
    Board.objects.bulk_create(
        boards, update_conflicts=True, unique_fields=["pk"], update_fields=["spans"]
    )


class Draft(Generic[Row]):
    """Some players' rows, changed in memory and then saved together."""

    def __init__(self, model: type[Row], stored: Iterable[Row]) -> None:
        self._model = model
        self._columns = [field.attname for field in model._meta.concrete_fields]
        self._values: Callable[[Row], Sequence[object]] = attrgetter(*self._columns)
        self._rows = {(row.player_id, row.board_id): row for row in stored}
        self._stored = {pk: (row.keys(), self._values(row)) for pk, row in self._rows.items()}

    def row(self, player_id: int, board: Board) -> Row:
        pk = player_id, board.pk
        if pk not in self._rows:
            self._rows[pk] = self._model(player_id=player_id, board_id=board.pk)
        return self._rows[pk]

    def rows(self) -> Iterable[Row]:
        return self._rows.values()

    def start_over(self) -> None:
        """Drop every row. Those that are not made again will be deleted."""
        self._rows.clear()

    def save(self, boards: Iterable[Board]) -> None:
        """`boards` are those already loaded; any others that lose a row are fetched."""
        nowhere: tuple[int | None, ...] = (None,) * len(self._model.LADDERS)
        gone = self._stored.keys() - self._rows.keys()
        moves = [(pk[1], self._stored[pk][0], nowhere) for pk in gone]
        changed = []
        for pk, row in self._rows.items():
            keys, values = self._stored.get(pk, (nowhere, None))
            if values != (now := self._values(row)):
                changed.append(now)
                moves.append((row.board_id, keys, row.keys()))
        self._write(changed, gone)

        touched = {board_id for board_id, _, _ in moves}
        loaded = {board.pk: board for board in boards if board.pk in touched}
        loaded |= Board.objects.in_bulk(touched - loaded.keys())
        ladders = {
            pk: [StoredLadder(board, self._model, column) for column in self._model.LADDERS]
            for pk, board in loaded.items()
        }
        for board_id, olds, news in moves:
            for ladder, old, new in zip(ladders.get(board_id, ()), olds, news, strict=False):
                ladder.move(old, new)
        for of_board in ladders.values():
            for ladder in of_board:
                ladder.tidy()
        save_spans(loaded.values())

    def _write(self, changed: list[Sequence[object]], gone: set[tuple[int, int]]) -> None:
        updates = ", ".join(f"{each} = excluded.{each}" for each in self._columns[2:])
        upsert = f"(player_id, board_id) DO UPDATE SET {updates}"
        insert_rows(self._model, self._columns, changed, on_conflict=upsert)
        if gone:
            table = self._model._meta.db_table
            with connection.cursor() as cursor:
                delete = f"DELETE FROM {table} WHERE player_id = %s AND board_id = %s"
                cursor.executemany(delete, list(gone))


def insert_rows(
    model: type[models.Model],
    columns: Sequence[str],
    rows: Sequence[Sequence[object]],
    on_conflict: str = "DO NOTHING",
) -> None:
    """Like `bulk_create` for plain values, which takes several times as long to prepare them."""
    marks = f"({','.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), 50):
            some = rows[start : start + 50]
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({','.join(columns)}) "
                f"VALUES {','.join([marks] * len(some))} ON CONFLICT {on_conflict}",
                [value for row in some for value in row],  # type: ignore[misc]
            )
