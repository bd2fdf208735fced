import random
from itertools import pairwise

from games.engine.game import Game
from games.engine.variants import VARIANTS
from games.solver.bots import SKILLS, pace, play_as_bot
from tests.engine.boards import every_variant, never_seen, reshuffle
from tests.support.deals import proven, winnable_openings

BOX_KITE = VARIANTS["box-kite"]


@every_variant
def test_a_bot_plays_legally_and_never_peeks(variant):
    opening, _ = proven(variant)
    moves = play_as_bot(variant, opening, "regular", random.Random(1))
    assert Game.after(variant, opening, moves).banked > variant.banked_at_start
    start = moves[:12]
    twin = reshuffle(opening, never_seen(variant, opening, start), random.Random(1))
    assert twin != opening or variant.slug == "freecell"
    assert play_as_bot(variant, twin, "regular", random.Random(1))[:13] == moves[:13]


def test_stronger_bots_clear_more_deals():
    variant = VARIANTS["deuces-and-queens"]
    wins = dict.fromkeys(SKILLS, 0)
    for number, opening in enumerate(winnable_openings(variant)):
        for strength in SKILLS:
            moves = play_as_bot(variant, opening, strength, random.Random(number))
            wins[strength] += Game.after(variant, opening, moves).cleared
    assert wins["novice"] < wins["regular"] < wins["expert"]


def times(strength):
    return pace(BOX_KITE, *proven(BOX_KITE), strength, random.Random(1))


def test_weaker_bots_are_slower():
    minutes = {strength: times(strength)[-1] / 60_000 for strength in SKILLS}
    assert 4 < minutes["expert"] < minutes["regular"] < minutes["novice"] < 15
    assert minutes["novice"] > 1.8 * minutes["expert"]


def test_a_bot_pauses_at_times_and_hurries_at_the_end_but_stays_human():
    gaps = [later - earlier for earlier, later in pairwise([0, *times("expert")])]
    usual = sorted(gaps)[len(gaps) // 2]
    assert len(gaps) == len(proven(BOX_KITE)[1])
    assert min(gaps) >= 249
    assert max(gaps) > 3 * usual
    assert gaps[-1] < usual


def test_a_bot_with_no_moves_has_no_times():
    assert pace(BOX_KITE, proven(BOX_KITE)[0], [], "novice", random.Random(1)) == []
