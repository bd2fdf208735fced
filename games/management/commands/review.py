from typing import Any

from games.engine.records import Record
from games.management.record_files import RecordCommand
from games.reviews.wording import whole_review
from games.solver.review import find_turning_point
from games.solver.summary import summarize


class Command(RecordCommand):
    help = "Say where each record's game was lost, one a line. Exits 1 if any is invalid."

    def judge(self, record: Record) -> dict[str, Any]:
        game = record.variant, record.opening, record.checked_moves()
        return whole_review(*game, summarize(*game, find_turning_point(*game)))
