import re
import subprocess
import sys

from games.api.root import api
from tests.support.clients import PATIENCE_SECONDS, skip_countdown
from tests.support.site import ROOT

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def test_the_script_joins_a_room_and_plays(site):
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


def test_the_page_lists_every_endpoint():
    paths = api.get_openapi_schema(path_prefix="/")["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"^\| `([A-Z]+ /\S*)`", PAGE, re.MULTILINE)) == served
