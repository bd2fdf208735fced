"""Where a game that was played in one's own time stands among the other players of its deal."""

from pydantic import BaseModel, Field

from games.attempts.ghosts import rivals_of
from games.attempts.models import OWN_STANDINGS, Attempt, Mode, Standing, State
from games.reports.standings import place_of, standings_on
from games.rounds.scoring import better_than


class OwnPlace(BaseModel):
    place: int | None = Field(description="Null while in play, or if it earned none.")
    of: int = Field(description="How many players have a place, yourself included.")


def own_place(attempt: Attempt) -> OwnPlace:
    if attempt.mode in OWN_STANDINGS:
        standing = Standing.objects.filter(attempt=attempt).first()
        place = place_of(standing) if standing else None
        return OwnPlace(place=place, of=standings_on(attempt.deal_id).count())
    if attempt.mode != Mode.GHOST or attempt.state == State.PLAYING or not attempt.earns_a_place:
        return OwnPlace(place=None, of=0)
    rivals = rivals_of(attempt).filter(deal=attempt.deal_id).exclude(player=attempt.player_id)
    return OwnPlace(place=rivals.filter(better_than(attempt)).count() + 1, of=rivals.count() + 1)
