import pytest

from tests.support.clients import skip_countdown, start_race


@pytest.fixture
def ann(site):
    return site.guest("Ann")


@pytest.fixture
def tab(ann):
    return ann.solo()


@pytest.fixture
def line(site, tab):
    return site.solution(tab.attempt)


def reopen(ann, tab):
    other = ann.connect(f"/ws/attempts/{tab.attempt}")
    other.until("board")
    return other


def test_acks_add_up_to_the_board_that_a_reconnect_restores(site, ann, tab, line):
    piles = dict(tab.board["piles"])
    for ack in tab.play([*line[:40], "undo", "undo", "restart", *line[:25]]):
        piles |= ack["piles"]
    site.skip(30)
    board = reopen(ann, tab).board
    assert (board["n"], board["piles"], len(board["standing"])) == (68, piles, 25)
    assert board["elapsed_ms"] >= 30_000


def test_an_acknowledged_move_is_already_in_the_database(site, tab, line):
    for n, move in enumerate(line[:20], start=1):
        tab.play([move])
        query = "SELECT sum(length(entries)) FROM attempts_logpart WHERE attempt_id = %s"
        assert site.sql(query, tab.attempt) == [(6 * n,)]


@pytest.mark.parametrize(
    ("n", "move", "code", "reason"),
    [
        (1, "u1>u2", "cannot_go_on_card", "AC cannot go on AD"),
        (1, "undo", "nothing_to_undo", "no move to undo"),
        (1, "t1>t99", "no_such_pile", "no pile t99"),
        (1, "dance", "not_a_move", "not a move"),
        (2, "restart", "move_out_of_order", "next move is number 1"),
        (0, "restart", "move_out_of_order", "next move is number 1"),
    ],
)
def test_a_bad_move_gets_a_reason_and_changes_nothing(tab, line, n, move, code, reason):
    before = tab.board["piles"]
    tab.move(move, n=n)
    reject, board = tab.hear(), tab.hear()
    assert (reject["type"], reject["n"], reject["code"]) == ("reject", n, code)
    assert reason in reject["reason"]
    assert (board["type"], board["n"], board["piles"]) == ("board", 0, before)
    assert tab.play(line[:1])[0]["n"] == 1


def test_a_move_may_be_typed_loosely(ann, tab, line):
    tab.play([f" {line[0].upper().replace('>', ' > ')}\r\n"])
    assert reopen(ann, tab).board["moves"] == line[:1]


def test_resending_stored_moves_counts_each_once(ann, tab, line):
    first = tab.play(line[:10])
    again = reopen(ann, tab)
    again.n = 5
    acks = again.play(line[5:15])
    assert [ack["n"] for ack in acks] == list(range(6, 16))
    assert acks[4] == first[9]
    assert reopen(ann, tab).board["moves"] == line[:15]


def test_a_stale_tab_catches_up_and_its_queued_moves_never_land(ann, tab, line):
    stale = reopen(ann, tab)
    tab.play(line[:1])
    stale.move("restart", epoch=0)
    stale.move("restart", epoch=0)
    assert "Stale" in stale.until("reject")["reason"]
    assert stale.until("board")["moves"] == line[:1]
    stale.move(line[1], epoch=1)
    assert stale.hear()["type"] == "ack"
    assert reopen(ann, tab).board["moves"] == line[:2]


def test_a_socket_that_lags_the_database_accepts_the_next_move(ann, tab, line):
    lagging = reopen(ann, tab)
    tab.play(line[:3])
    lagging.n = 3
    assert lagging.play(line[3:4])[0]["n"] == 4


def test_a_clearing_move_that_was_stored_unbeknown_still_ends_the_game(ann, tab, line):
    tab.play(line[:-1])
    lagging = reopen(ann, tab)
    tab.play(line[-1:])
    lagging.play(line[-1:])
    lagging.send("sync")
    assert lagging.hear()["type"] == "ended"


def test_resigning_comes_after_the_moves_sent_before_it(ann, tab, line):
    for move in line[:80]:
        tab.move(move)
    ended = tab.resign()
    assert (ended["state"], ended["ranked"]) == ("resigned", True)
    assert ann.get(f"/attempts/{tab.attempt}/record")["moves"] == line[:80]
    tab.move(line[80])
    assert tab.until("reject")["reason"] == "This game is over."


def test_the_score_is_the_most_ever_banked(tab, line):
    tab.play(line[:-1])
    tab.play(["restart"])
    assert tab.resign()["best"] == 103


def test_a_hint_is_legal_and_costs_the_win(ann, tab, line):
    tab.play(line[:2])
    hint = ann.post(f"/attempts/{tab.attempt}/hint")
    assert hint["n"] == 2
    tab.play([hint["move"]])
    assert tab.resign()["unranked_because"] == "This counts as a loss. A hint was used."


def test_a_paused_game_takes_no_moves_even_from_another_tab(ann, tab, line):
    other = reopen(ann, tab)
    tab.send("pause", attempt=tab.attempt)
    assert tab.until("board")["state"] == "paused"
    other.move(line[0])
    assert other.until("reject")["reason"] == "This game is paused."
    tab.send("resume", attempt=tab.attempt)
    assert tab.until("board")["state"] == "playing"
    tab.play(line[:1])


def test_a_room_without_undo_has_no_restart_either(site, ann):
    socket, _ = start_race(site, ann, site.guest("Bob"), undo=False)
    socket.play(site.solution(socket.attempt)[:1])
    for move in ("undo", "restart"):
        socket.move(move, n=2)
        assert "without undo" in socket.until("reject")["reason"]


def test_no_card_is_sent_and_no_move_taken_before_the_start(site, ann):
    socket = ann.enter(code := ann.post("/rooms", variant="box-kite")["code"])
    site.guest("Bob").enter(code)
    socket.send("start")
    socket.phase("countdown")
    site.skip(-600)  # So that a slow machine cannot reach the start meanwhile.
    attempt = site.latest_attempt(ann.id)
    socket.send("sync")
    socket.send("move", attempt=attempt, n=1, move=site.solution(attempt)[0])
    assert socket.until("reject")["reason"] == "The race has not started."
    socket.send("settings", locked=True)
    socket.until("room")
    assert not any("piles" in frame for frame in socket.heard)
    socket.send("settings", locked=False)
    skip_countdown(site, socket)
    assert socket.board["n"] == 0


def test_a_move_after_the_deadline_does_not_count(site, ann):
    socket, _ = start_race(site, ann, site.guest("Bob"), minutes=1)
    line = site.solution(socket.attempt)
    socket.play(line[:5])
    site.skip(60.5)
    socket.move(line[5])
    assert socket.until("reject")["reason"] in ("Time is up.", "This game is over.")
    site.skip(2)
    socket.phase("results")
    assert ann.get(f"/attempts/{socket.attempt}/record")["moves"] == line[:5]
