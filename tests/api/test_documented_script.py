import re
import subprocess
import sys

from games.api.root import api
from tests.support.clients import PATIENCE_SECONDS, skip_countdown
from tests.support.site import ROOT

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_the_script_joins_a_room_and_plays(unlimited_site):
    site = unlimited_site  # The script is too fast for the pace check.
    host = site.guest("Ann")
    code = host.post("/rooms", variant="deuces-and-queens")["code"]
    room = host.enter(code)
    room.send("ready")
    [script] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    command = [sys.executable, "-c", script, f"{site.url}/r/{code}"]
    racer = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    try:
        skip_countdown(site, room)
        printed, _ = racer.communicate(timeout=PATIENCE_SECONDS)
    finally:
        racer.kill()
    room.resign()
    _, result = room.phase("results")["players"]
    room.close()
    assert (result["name"], result["place"]) == ("Script", 1)
    assert printed == f"Banked {result['best']} cards.\n"


def endpoints():
    paths = api.get_openapi_schema(path_prefix="/")["paths"]
    return {
        f"{method.upper()} {path}": endpoint
        for path, methods in paths.items()
        for method, endpoint in methods.items()
    }


def test_the_page_names_only_endpoints_that_exist():
    index = PAGE.partition("## Where to find things")[2]
    named = set(re.findall(r"`([A-Z]+ /\S*)`", index))
    assert named
    assert named - endpoints().keys() == set()


def test_the_reference_describes_every_endpoint():
    assert [name for name, each in endpoints().items() if not each.get("description")] == []
