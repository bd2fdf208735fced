from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.errors import Refusal


class Command(BaseCommand):
    """A command that reports a refusal in one line, without a traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
