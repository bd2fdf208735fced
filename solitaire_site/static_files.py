"""Static files, collected into the data directory under names that change with their contents."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage as Storage

_UNUSED = ["*.map", "redoc.*"]
"""Megabytes that Ninja ships and no page loads."""


class HashedModules(Storage):  # type: ignore[misc]
    max_post_process_passes = 30  # One for each level of imports.
    # Every pass reads each matching file again, so only our own scripts are searched for imports.
    patterns = (
        ("*.css", [each for each in Storage.patterns[0][1] if "sourceMappingURL" not in str(each)]),
        ("js/*.js", Storage._js_module_import_aggregation_patterns[1]),
    )


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        options = {"clear": stamp.parent.exists(), "ignore_patterns": _UNUSED, "verbosity": 0}
        call_command("collectstatic", interactive=False, **options)
        stamp.write_text(digest.hexdigest())
