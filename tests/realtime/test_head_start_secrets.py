"""A head start over real sockets. Its moves reach its racer and nobody else."""

import pytest

from tests.support.clients import player_in, skip_countdown


@pytest.mark.parametrize("open_boards", [False, True])
def test_only_its_racer_gets_the_moves_and_cards_of_a_head_start(site, open_boards):
    ann, bob, cy = (site.guest(name) for name in ("Ann", "Bob", "Cy"))
    code = ann.post("/rooms", variant="klondike", open_boards=open_boards)["code"]
    anns, bobs, watcher = ann.enter(code), bob.enter(code), cy.connect(f"/ws/rooms/{code}")
    for tenths in (9, -1, 2.5, True):
        anns.send("head_start", player=bob.id, tenths=tenths)
        anns.until("error")
    anns.send("head_start", player=bob.id, tenths=6)
    watcher.room_where(lambda room: player_in(room, bob.id)["head_start"] == 6)
    anns.send("start")
    skip_countdown(site, anns, bobs)

    line, lead_in = site.solution(bobs.attempt), bobs.board["lead_in"]
    assert bobs.board["moves"] == line[:lead_in]
    assert bobs.n == lead_in > 0
    assert (anns.board["moves"], anns.board["head_start"], anns.board["ranked"]) == ([], 0, False)
    start = bobs.board["piles"]
    assert bobs.play([*line[lead_in : lead_in + 5], "restart"])[-1]["piles"] == start
    bobs.move("undo")
    assert bobs.until("reject")["code"] == "nothing_to_undo"
    for socket in (anns, watcher):
        socket.send("watch", player=bob.id)
        socket.until("error")
    assert {frame["attempt"] for frame in anns.heard if "piles" in frame} == {anns.attempt}
    assert not any("piles" in frame or "moves" in frame for frame in watcher.heard)

    anns.resign()
    anns.send("watch", player=bob.id)
    assert anns.until("watched")["piles"] == start
    bobs.resign()
    anns.phase("results")
    assert bob.get(f"/attempts/{bobs.attempt}/record")["lead_in"] == lead_in
    assert "lead_in" not in bob.get(f"/attempts/{anns.attempt}/record")
