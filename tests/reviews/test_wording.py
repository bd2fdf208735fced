from games.reviews.wording import verdict_alone, whole_review
from tests.engine.boards import board


def test_a_stored_reason_names_the_covered_card_unless_the_deal_is_secret():
    game = board("deuces-and-queens", waste="2C", stock="KH")
    stored = {
        "winnable_until": 0,
        "then": "lost",
        "move": "stock>waste",
        "line": ["waste>u1"],
        "reason": {"code": "waste_covered", "values": {}},
        "hidden": False,
    }
    review = whole_review(game.variant, game.opening, [], stored)
    assert review["reason"].startswith("That move covered 2♣ on the waste.")
    assert review["plans"][0]["steps"][0]["action"] == "Send 2♣ home."
    assert "♣" not in verdict_alone(stored)["reason"]
