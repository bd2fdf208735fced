import pytest

from games.attempts.models import Attempt
from games.players.models import Player
from games.races.actions import add_bot
from games.reports.head_to_head import head_to_head
from games.reports.paging import PageWanted
from games.reports.profiles import history_of, profile_of, ratings_of
from tests.support.games import begin_race, open_room
from tests.support.results import BOX_KITE, board, daily, finish, guests, race, solo

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_profile_has_figures_for_each_variant_played(clock):
    ann, bo = guests("Ann", "Bo")
    daily(ann, 100)
    race(clock, {ann: 200, bo: None}, slug="deuces-and-queens")
    figures = [
        (each.variant, each.wins, each.best_ms, each.daily_streak.current)
        for each in profile_of(ann).variants
    ]
    assert figures == [("box-kite", 1, None, 1), ("deuces-and-queens", 1, 200_000, 1)]


@pytest.mark.parametrize("first_release", [False, True])
def test_races_won_are_out_of_those_that_could_be_won(client, clock, first_release):
    ann, bo = guests("Ann", "Bo")
    room = open_room(ann)
    add_bot(room.pk, ann.pk, "novice")
    finish(begin_race(room, clock)[0], 100)
    Attempt.objects.update(contested=first_release)
    page = client.get(f"/players/{ann.pk}").text
    assert ("Races won" in page, "only if two people play" in page) == (False, True)
    race(clock, {ann: 100, bo: 110})
    race(clock, {ann: 110, bo: 100})
    assert "1 <small>/ 2</small>" in client.get(f"/players/{ann.pk}").text
    assert "two people" not in client.get(f"/players/{bo.pk}").text
    [figures] = profile_of(ann).variants
    assert (figures.races, figures.contested_races, figures.race_wins) == (3, 2, 1)


def test_history_is_paged_from_the_latest_and_links_only_closed_deals(clock):
    ann, bo = guests("Ann", "Bo")
    alone = solo(ann, 50, banked=20)
    raced, _ = race(clock, {ann: 110, bo: 100})
    clock.skip(60)
    daily(ann, 100)
    clock.skip(60)
    finish(begin_race(open_room(ann, bo), clock)[0], 100)  # Not settled, so not history yet.
    first, second = (history_of(ann, PageWanted(page=page, size=2)) for page in (1, 2))
    assert [(game.mode, game.place, game.racers, game.replay) for game in first.rows] == [
        ("daily", None, None, None),
        ("race", 2, 2, f"/deals/{raced.deal_id}?replay={raced.pk}"),
    ]
    assert [(game.attempt, game.best) for game in second.rows] == [(alone.pk, 20)]
    assert (first.more, second.more) == (True, False)


def test_the_rating_history_ends_at_the_rating_on_the_board(clock):
    ann, bo = guests("Ann", "Bo")
    race(clock, {ann: 100, bo: 110})
    race(clock, {ann: 100, bo: 110})
    latest, earlier = ratings_of(ann, BOX_KITE, PageWanted()).rows
    assert board(ann).you.rating == latest.rating > earlier.rating


def test_head_to_head_counts_who_finished_ahead(clock):
    ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
    race(clock, {ann: 100, bo: 110, cy: 90, di: 80})
    race(clock, {ann: 100, bo: None})
    race(clock, {ann: 100, bo: 100})
    race(clock, {ann: 100, bo: 90}, open_boards=True)
    Player.objects.filter(pk=di.pk).update(is_active=False)
    scores = head_to_head(ann, PageWanted(size=1), viewer=cy)
    assert [(row.name, row.races, row.ahead, row.behind) for row in (*scores.rows, scores.you)] == [
        ("Bo", 3, 2, 0),
        ("Cy", 1, 0, 1),
    ]
    assert scores.count == 2
