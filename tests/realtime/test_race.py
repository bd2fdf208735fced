import pytest

from tests.support.clients import player_in, skip_countdown, start_race


@pytest.mark.parametrize("variant", ["box-kite", "deuces-and-queens"])
def test_two_guests_race_from_lobby_to_results(site, variant):
    ann, bob = site.guest("Ann"), site.guest("Bob")
    code = ann.post("/rooms", variant=variant)["code"]
    anns, bobs = ann.enter(code), bob.enter(code)
    assert (bobs.room["phase"], bobs.room["host"]) == ("lobby", ann.id)

    anns.send("ready")
    bobs.send("ready")
    skip_countdown(site, anns, bobs)
    assert anns.board["piles"] == bobs.board["piles"]

    line = site.solution(anns.attempt)
    acks = anns.play(line)
    assert [ack["n"] for ack in acks] == list(range(1, len(line) + 1))
    assert anns.until("ended")["state"] == "cleared"
    bobs.until("progress", lambda progress: progress["banked"][str(ann.id)] == 104)
    bobs.play(line[:60])
    bobs.resign()

    results = anns.phase("results")
    assert [player_in(results, each.id)["place"] for each in (ann, bob)] == [1, 2]
    assert bob.get(f"/attempts/{anns.attempt}/record")["moves"] == line


def test_nothing_secret_is_sent_before_the_results(site):
    ann, bob = site.guest("Ann"), site.guest("Bob")
    anns, bobs = start_race(site, ann, bob)
    secret = site.record(anns.attempt)
    anns.play(site.solution(anns.attempt)[:60])
    anns.resign()
    bobs.send("sync")
    bobs.until("board")

    assert secret["seed"] not in str(anns.heard + bobs.heard)
    assert bobs.board["piles"]["t1"] == ["?"] * 7 + secret["piles"]["t1"][-1:]
    assert {frame["attempt"] for frame in bobs.heard if "piles" in frame} == {bobs.attempt}
    for attempt in (anns.attempt, bobs.attempt):
        assert ann.request("GET", f"/attempts/{attempt}/record").status_code == 403

    bobs.resign()
    assert anns.phase("results")["race"]["seed"] == secret["seed"]
