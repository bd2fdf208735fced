import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.errors import OperatorError, Refusal
from games.sentences import word


def explain(error: Refusal | OperatorError) -> str:
    return word(error) if isinstance(error, Refusal) else str(error)


class Command(BaseCommand):
    """A command that meets a refusal or a closed pipe without a traceback."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            try:
                return super().execute(*args, **options)
            finally:
                self.stdout.flush()
        except (Refusal, OperatorError) as error:
            raise CommandError(explain(error)) from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
