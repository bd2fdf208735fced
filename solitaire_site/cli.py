"""The `solitaire-race` command, which `manage.py` also runs."""

import os
import sys
from argparse import ArgumentParser

# Each branch imports only what it needs, so that the small commands start quickly.
_WITHOUT_A_SITE = ("deal", "review", "verify")

DEFAULT_HOST = "127.0.0.1"

_USAGE = """\
Usage: {program} COMMAND [options]

  serve            run the site
  deal             print a deal's record, or proven deals with their winning lines
  review           say where the games in records were lost
  verify           replay records and say whether they are valid
  record           print an attempt's record, secret or not
  backup, restore  copy the site's data out and in
  rebuild_totals   work the leaderboards out again from the attempts
  confirm_member   let a club's leader back in from a new browser, or at a new address
  demo             fill the site with demo players and their games
  createsuperuser  make an operator, who can sign in at /admin/

`{program} COMMAND --help` explains one; `{program} help` adds Django's own.
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_site.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help"):
        print(_USAGE.format(program=os.path.basename(sys.argv[0])), end="")  # noqa: PTH119
    elif command in _WITHOUT_A_SITE:
        from django.core.management import load_command_class

        load_command_class("games", command).run_from_argv(sys.argv)
    else:
        _run_with_site(*_serve_options() if command == "serve" else ())


def _serve_options() -> tuple[str, str]:
    """The two that the settings depend on, which Django loads before it parses a command."""
    parser = ArgumentParser(prog="solitaire-race serve", add_help=False)
    parser.add_argument("--url", default="")
    parser.add_argument("--host", default=DEFAULT_HOST)
    options = parser.parse_known_args()[0]
    return options.url, options.host


def _run_with_site(url: str = "", host: str = "") -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError

    from solitaire_site import environment

    if url:
        os.environ["SOLITAIRE_PUBLIC_URL"] = url
    os.environ[environment.SERVE_HOST] = host
    try:
        settings.DATABASES  # noqa: B018 (reading any setting loads and checks them all)
    except ImproperlyConfigured as error:
        complaint = str(error).replace("SOLITAIRE_PUBLIC_URL", "--url") if url else error
        sys.exit(f"Bad setting: {complaint}")
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:
        setting = "DATABASE_URL" if environment.text("DATABASE_URL") else "SOLITAIRE_DATA_DIR"
        sys.exit(f"Cannot use the database at {setting}: {error}\nIf it is new, run `serve` once.")
