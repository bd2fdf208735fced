import pytest
from openskill.models import PlackettLuce

from games.leaderboards import ratings
from tests.support.results import guests, listed, race

pytestmark = pytest.mark.usefixtures("db")


def test_ratings_are_openskills_from_race_to_race(clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race(clock, {ann: 100, bo: 110, cy: 110})
    race(clock, {ann: 120, bo: 100})

    model = PlackettLuce()
    a, b, c = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 2])
    a, b = model.rate([a, b], ranks=[2, 1])
    expected = {"Ann": a, "Bo": b, "Cy": c}
    assert {name: rating for _, name, rating in listed("rating", by="rating")} == {
        name: round(1200 + 25 * skill.ordinal()) for name, [skill] in expected.items()
    }


def test_a_rating_is_provisional_at_first(clock, monkeypatch):
    monkeypatch.setattr(ratings, "PROVISIONAL_RACES", 2)
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race(clock, {ann: 100, bo: 110})
    race(clock, {ann: 100, cy: 110})
    provisional = {name: flag for _, name, flag in listed("provisional", by="rating")}
    assert provisional == {"Ann": False, "Bo": True, "Cy": True}


def test_unranked_races_and_absent_racers_are_not_rated(clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race(clock, {ann: 100, bo: 110}, open_boards=True)
    race(clock, {ann: 100, bo: None})
    assert listed(by="rating") == []
    race(clock, {ann: 110, bo: None, cy: 100})
    assert listed(by="rating") == [(1, "Cy"), (2, "Ann")]
