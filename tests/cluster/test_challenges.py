def test_a_player_on_another_process_is_told_unasked_that_the_challenge_was_ended(cluster):
    here, there = cluster.processes
    maker, friend = here.guest(), here.guest()
    link = "/challenges/" + maker.post("/challenges", variant="box-kite")["code"]
    attempt = friend.post(f"{link}/attempt")["attempt"]
    socket = friend.connect(f"/ws/attempts/{attempt}", there.url)
    socket.until("board")
    socket.play(here.solution(attempt)[:3])
    maker.post(f"{link}/close")
    ended = socket.until("ended")
    assert ended["unranked_because"] == "This is not a loss. The challenge was ended early."
    socket.close()
