"""Reading one challenge."""

from datetime import datetime

from pydantic import Field

from games.attempts.models import Mode
from games.attempts.one_try import try_of
from games.challenges.models import Challenge
from games.challenges.operations import in_play
from games.players.models import Player
from games.reports.paging import PageWanted
from games.reports.people import Person, people
from games.reports.standings import Standings, standings_of


class ChallengeReport(Standings):
    code: str
    maker: Person | None
    open: bool = Field(description="Whether it can be started now.")
    closes_at: datetime
    playing: int = Field(description="How many have started and not finished.")


def challenge_report(
    challenge: Challenge, wanted: PageWanted, viewer: Player | None
) -> ChallengeReport:
    deal, maker = challenge.deal, challenge.shown_maker
    closed = not deal.secret
    own = try_of(viewer, deal.pk, Mode.CHALLENGE) if viewer else None
    return ChallengeReport(
        **vars(standings_of(deal.variant, deal.pk, wanted, own, closed=closed)),
        code=challenge.code,
        maker=people([maker.pk])[maker.pk] if maker else None,
        open=not (closed or challenge.cut_short),
        closes_at=deal.closes_at,
        playing=in_play(challenge).count(),
    )
