import resource
import subprocess
from functools import partial

import pytest

from tests.support.site import ROOT, Site

pytestmark = pytest.mark.slow


def serve_with_room_for(site, size):
    """The system refuses writes beyond that many bytes of any file."""
    return subprocess.run(
        [*site.command, "serve", "--port", str(site.port)],
        cwd=ROOT,
        env={**site.env, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_a_start_on_a_full_disk_says_so_at_each_step_and_works_once_there_is_room(
    tmp_path, start_site
):
    site = Site(tmp_path)
    at_the_first_table = serve_with_room_for(site, 1000)
    in_a_migration = serve_with_room_for(site, 100_000)
    site.manage("migrate")
    at_the_static_files = serve_with_room_for(site, 500_000)
    for done in (at_the_first_table, in_a_migration, at_the_static_files):
        assert done.returncode == 1
        assert "Check that its disk has free space" in done.stderr
        assert "Traceback" not in done.stderr
    assert "File too large" in at_the_static_files.stderr
    assert start_site(folder=tmp_path, env={"DATABASE_URL": ""}).guest().http.get("/").is_success
