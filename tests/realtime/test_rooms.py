import signal

from games.engine.game import Game
from games.engine.moves import parse_move
from games.engine.records import read_record
from tests.support.clients import player_in, start_race
from tests.support.programs import wait_until


def position(site, attempt, moves):
    record = read_record(site.manage("record", attempt).stdout.encode())
    game = Game(record.variant, record.opening)
    for move in moves:
        game.play(parse_move(record.variant, move))
    return game.view()


def test_a_reconnecting_racer_gets_the_same_seat_board_and_clock(site):
    ann, bob = site.guest("Ann"), site.guest("Bob")
    anns, _ = start_race(site, ann, bob)
    line = site.solution(anns.attempt)
    anns.play(line[:30])
    anns.close()
    site.skip(20)
    again = ann.connect(f"/ws/rooms/{anns.room['code'].lower()}")
    board = again.until("board")
    assert (board["attempt"], board["moves"]) == (anns.attempt, line[:30])
    assert board["elapsed_ms"] >= 20_000
    assert player_in(again.room, ann.id)["banked"] == board["banked"]


def test_a_racer_who_has_cleared_watches_a_live_board(site):
    ann, bob = site.guest("Ann"), site.guest("Bob")
    anns, bobs = start_race(site, ann, bob)
    line = site.solution(anns.attempt)
    anns.play(line)
    anns.send("watch", player=bob.id)
    assert anns.until("watched")["piles"] == bobs.board["piles"]
    bobs.play(line[:9])
    seen = anns.until("watched", lambda frame: frame["n"] == 9)
    assert seen["piles"] == position(site, bobs.attempt, line[:9])


def test_open_boards_let_a_spectator_watch_and_unrank_the_race(site):
    ann = site.guest("Ann")
    anns, _ = start_race(site, ann, site.guest("Bob"), open_boards=True)
    spectator = site.guest("Cy").connect(f"/ws/rooms/{anns.room['code']}")
    spectator.send("watch", player=ann.id)
    assert spectator.until("watched")["piles"] == anns.board["piles"]
    assert not anns.board["ranked"]


def test_a_bot_makes_progress_with_the_clock_and_can_be_watched_only_that_far(site):
    ann = site.guest("Ann")
    socket = ann.enter(ann.post("/rooms", variant="deuces-and-queens", open_boards=True)["code"])
    socket.send("add_bot", strength="Expert")
    bot = socket.room_where(lambda room: len(room["players"]) == 2)["players"][1]
    assert (bot["bot"], bot["ready"]) == ("expert", True)
    socket.send("ready")
    socket.phase("countdown")
    site.skip(3)
    socket.until("board")
    socket.send("watch", player=bot["id"])
    assert socket.until("watched")["n"] < 30
    site.skip(600)
    socket.until("watched", lambda frame: frame["n"] >= 30)
    while not any(f["type"] == "progress" and f["banked"][str(bot["id"])] for f in socket.heard):
        socket.until("progress")


def test_reactions_reach_everyone_and_free_text_does_not(site):
    ann, bob = site.guest("Ann"), site.guest("Bob")
    code = ann.post("/rooms", variant="box-kite")["code"]
    anns, bobs = ann.enter(code), bob.enter(code)
    anns.send("react", emoji="hello")
    assert "🔥" in anns.until("error")["reason"]
    anns.send("react", emoji="🔥")
    assert bobs.until("reaction") == {"type": "reaction", "player": ann.id, "emoji": "🔥"}


def test_bad_options_name_the_allowed_values(site):
    ann = site.guest("Ann")
    socket = ann.enter(ann.post("/rooms", variant="box-kite")["code"])
    for option, named in [
        ({"variant": "spider"}, "box-kite, deuces-and-queens"),
        ({"difficulty": "brutal"}, "'easy', 'medium', 'hard' or 'any'"),
        ({"minutes": 0}, "from 1 to 60"),
    ]:
        socket.send("settings", **option)
        assert named in socket.until("error")["reason"]
        refusal = ann.request("POST", "/rooms", **{"variant": "box-kite", **option})
        assert named in refusal.json()["detail"]
    socket.send("settings", difficulty=" Hard")
    socket.room_where(lambda room: room["settings"]["difficulty"] == "hard")


def test_a_new_name_shows_in_the_room(site):
    ann = site.guest("Ann")
    socket = ann.enter(ann.post("/rooms", variant="box-kite")["code"])
    ann.request("PATCH", "/me", name="Anna")
    socket.room_where(lambda room: player_in(room, ann.id)["name"] == "Anna")


def test_a_deadline_fires_across_a_restart_with_nobody_connected(start_site):
    site = start_site()
    ann, bob = site.guest("Ann"), site.guest("Bob")
    anns, _ = start_race(site, ann, bob)
    line = site.solution(anns.attempt)
    anns.play(line[:-1])
    site.stop(signal.SIGKILL)
    site.skip(21 * 60)
    site.start()
    results = (
        "SELECT state, best, place FROM attempts_attempt WHERE scored_at IS NOT NULL ORDER BY id"
    )
    assert wait_until(lambda: site.sql(results)) == [("timed_out", 103, 1), ("timed_out", 8, None)]


def test_asking_for_a_race_counts_as_a_new_game(site):
    ann = site.guest("Ann")
    socket = ann.enter(ann.post("/rooms", variant="box-kite")["code"])
    for _ in range(31):
        socket.send("start")
    assert socket.until("error", lambda error: "Too many new games" in error["reason"])


def test_a_series_crosses_a_restart_that_costs_its_racers_nothing(start_site):
    site = start_site(env={"SKIPS_ARE_OUTAGES": "1"})
    ann, bob = site.guest("Ann"), site.guest("Bob")
    anns, bobs = start_race(site, ann, bob, rounds=2)
    code = anns.room["code"]
    anns.play(site.solution(anns.attempt)[:1])
    site.stop()
    site.skip(190)
    site.start()

    anns, bobs = ann.enter(code), bob.enter(code)
    for socket in (anns, bobs):
        assert socket.until("board")["state"] == "playing"
        socket.resign()
    shown = anns.phase("results")
    assert [player["points"] for player in shown["players"]] == [1, 0]
    assert shown["auto_start_at"]
    assert shown["series"]["champions"] is None
