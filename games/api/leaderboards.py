from django.http import HttpRequest
from ninja import Query, Router

from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports.leaderboards import LeaderboardPage, LeaderboardWanted, leaderboard_of

router = Router(tags=["Leaderboards"])


@router.get("/leaderboards/{variant}", response=LeaderboardPage)
def read_leaderboard(
    request: HttpRequest, variant: str, wanted: Query[LeaderboardWanted]
) -> LeaderboardPage:
    """One page of a variant's leaderboard, and your own row. Equal results share a rank."""
    return leaderboard_of(find_variant(variant), wanted, visitor(request))
