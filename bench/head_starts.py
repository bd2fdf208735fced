"""Plays a mixed group's race nights, with and without head starts: `python -m bench.head_starts`.

The players are simulated. Their head starts, places and points come from the server's own code, on
models that are never saved.
"""

import argparse
import os
import random
import sys
from tempfile import TemporaryDirectory

import django

SPRINTS = ("box-kite-sprint", "deuces-and-queens-sprint")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--variant", action="append", help="only this; by default, the sprints")
    parser.add_argument("--deals", type=int, default=30, help="easy deals of each variant")
    parser.add_argument("--groups", type=int, default=300, help="each plays four nights")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
        os.environ["SOLITAIRE_DATA_DIR"] = scratch
        django.setup()
    # Models can be imported only after the set-up.
    from bench.head_starts_nights import compare

    met = [
        compare(slug, options.deals, options.groups, random.Random())
        for slug in options.variant or SPRINTS
    ]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
