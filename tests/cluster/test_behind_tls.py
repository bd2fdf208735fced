"""Two processes on PostgreSQL and Redis, behind a TLS proxy that gives them requests by turns."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.accounts.helpers import PASSWORD
from tests.support.clients import Guest, player_in, skip_countdown, start_race
from tests.support.cluster import Cluster
from tests.support.programs import free_port
from tests.support.tls_proxy import tls_proxy

GAME = "box-kite-sprint"


@pytest.fixture(scope="module")
def _proxied(tmp_path_factory, _shared_site):
    folder, port = tmp_path_factory.mktemp("proxied"), free_port()
    with ExitStack() as stack:
        env = {"SOLITAIRE_PUBLIC_URL": (url := f"https://localhost:{port}")}
        cluster = Cluster(stack, folder, env=env, static=_shared_site.folder / "static")
        patches = stack.enter_context(pytest.MonkeyPatch.context())
        ports = [process.port for process in cluster.processes]
        stack.enter_context(tls_proxy(folder, port, ports, patches))
        cluster.url, cluster.site = url, cluster.processes[0]
        yield cluster


@pytest.fixture
def proxied(_proxied):
    yield _proxied
    assert not [each.log for each in _proxied.processes if "Traceback" in each.log]


def submit(guest, path, **fields):
    guest.http.get(path)
    answer = guest.http.post(
        path, data={"csrfmiddlewaretoken": guest.http.cookies["csrftoken"], **fields}
    )
    assert answer.status_code == 302, answer.text


def finish_in_order(site, sockets):
    """The first clears, and each of the others gets less far than the one before."""
    line = site.solution(sockets[0].attempt)
    site.skip(45)  # Or the clear would be too quick to have a place.
    sockets[0].play(line)
    for behind, socket in enumerate(sockets[1:], start=1):
        socket.play(line[: -3 * behind])
        socket.resign()


def points(socket, *guests):
    return [player_in(socket.phase("results"), guest.id)["points"] for guest in guests]


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    return closed.value.rcvd.code


def test_a_series_goes_on_across_a_restart_of_every_process(proxied):
    ann, bo, cy = guests = [Guest(proxied.url, name) for name in ("Ann", "Bo", "Cy")]
    sockets = start_race(proxied.site, *guests, variant=GAME, rounds=2)
    finish_in_order(proxied.site, sockets)
    assert points(sockets[0], *guests) == [3, 2, 1]
    sockets[0].send("hold")
    code = sockets[0].room_where(lambda room: room["auto_start_at"] is None)["code"]

    for process, how in zip(proxied.processes, (signal.SIGKILL, signal.SIGTERM), strict=True):
        process.stop(how)
    for process in proxied.processes:
        process.start()
    anns, bos, cys = sockets = [guest.enter(code) for guest in guests]
    assert points(cys, *guests) == [3, 2, 1]
    anns.room_where(lambda room: room["host"] == ann.id)
    anns.send("start")
    skip_countdown(proxied.site, *sockets)
    finish_in_order(proxied.site, [bos, cys, anns])
    for socket in sockets:
        series = socket.room_where(lambda room: room["series"]["champions"])["series"]
        assert (series["champions"], points(socket, *guests)) == ([bo.id], [4, 5, 3])
    assert "Bo</bdi> is the champion" in cy.http.get(f"/series/{series['id']}").text


def test_a_device_link_joins_an_idle_laptop_and_the_phone_that_won(proxied):
    laptop, phone, rival = guests = [Guest(proxied.url, name) for name in ("Ann", "Phone", "Bo")]
    idle, *racing = start_race(proxied.site, *guests, variant=GAME, rounds=1)
    idle.resign()
    finish_in_order(proxied.site, racing)
    assert points(racing[1], *guests) == [0, 2, 1]

    submit(laptop, "/account/device")
    link = re.search(f'{proxied.url}(/continue/[^"<]+)', laptop.http.get("/account/device").text)[1]
    submit(phone, link)
    assert [device.get("/me")["player"]["id"] for device in (laptop, phone)] == [laptop.id] * 2
    [figures] = rival.get(f"/players/{phone.id}")["variants"]
    assert (figures["played"], figures["wins"], figures["race_wins"]) == (1, 1, 1)
    racing[1].room_where(lambda room: room["series"]["champions"] == [laptop.id])
    assert points(racing[1], laptop, rival) == [2, 1]
    assert Guest(proxied.url, None).http.get(link).status_code == 410


def test_signing_in_takes_a_guests_game_along_and_signing_out_ends_only_that_device(proxied):
    home, away = Guest(proxied.url, "Ann"), Guest(proxied.url, "Away")
    submit(home, "/account/create", username="ann", password=PASSWORD)
    as_guest = away.solo(GAME)
    line = proxied.site.solution(attempt := as_guest.attempt)
    as_guest.play(line[:5])

    submit(away, "/account/sign-in", username="ann", password=PASSWORD)
    assert closing_code(as_guest) in (4205, 4401)
    at_home, abroad = (device.connect(f"/ws/attempts/{attempt}") for device in (home, away))
    assert at_home.until("board")["moves"] == abroad.until("board")["moves"] == line[:5]

    submit(away, "/account/sign-out")
    assert (closing_code(abroad), away.get("/me")["player"]) == (4401, None)
    proxied.site.skip(60)
    at_home.play(line[5:])
    assert home.get(f"/players/{home.id}")["variants"][0]["wins"] == 1


def test_a_clubs_month_closes_once_whichever_process_is_asked(proxied):
    site = proxied.site
    now = datetime.fromtimestamp(site.now(), UTC)
    next_month = (now.replace(day=1) + timedelta(days=62)).replace(day=1, hour=0)
    site.skip((next_month - timedelta(hours=12) - now).total_seconds())
    month = f"{next_month - timedelta(days=1):%Y-%m}"

    ann, bo, cy = guests = [Guest(proxied.url, name) for name in ("Ann", "Bo", "Cy")]
    club = "/clubs/" + ann.post("/clubs", name="Far Apart", variant=GAME)["code"]
    sockets = []
    for guest in guests:
        guest.post(f"{club}/join")
        attempt = guest.post(f"/daily/{GAME}/attempt")["attempt"]
        sockets.append(socket := guest.connect(f"/ws/attempts/{attempt}"))
        socket.until("board")
    finish_in_order(site, sockets)
    ann.post(f"{club}/leave")

    def league(reader):
        answer = reader.get(f"{club}/league?month={month}")
        return answer["final"], [(row["name"], row["points"]) for row in answer["rows"]]

    table = [("Ann", 3), ("Bo", 2), ("Cy", 1)]
    assert league(bo) == (False, table)
    site.skip(27 * 3600)
    with ThreadPoolExecutor() as readers:
        assert list(readers.map(league, [bo, cy] * 3)) == [(True, table)] * 6
    assert site.sql("SELECT count(*) FROM clubs_placing") == [(3,)]
    assert "Ann</bdi>" in cy.http.get(f"{club}/champions").text
