from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Router, Schema

from games.accounts.renaming import rename
from games.api.auth import allowed_to_play, caller, sign_in_new_guest
from games.errors import Conflict
from games.players.models import Player
from games.players.operations import has_history
from games.players.sessions import visitor
from games.throttles import RENAMES

router = Router(tags=["You"])


class You(Schema):
    id: int
    name: str
    named: bool
    banned: bool


class Me(Schema):
    player: You | None


class NewGuest(Schema):
    name: str | None = None


class NewName(Schema):
    name: str


@router.get("/me", response=Me)
def me(request: HttpRequest) -> dict[str, Player | None]:
    """Who is signed in. Also sets the CSRF cookie, so call it first."""
    get_token(request)
    return {"player": visitor(request)}


@router.patch("/me", response=You, auth=allowed_to_play)
def change_name(request: HttpRequest, body: NewName) -> Player:
    """Change the name that other players see."""
    player = caller(request)
    RENAMES.spend(player.pk)
    rename(player, body.name)
    return player


@router.post("/guests", response=You)
def sign_in_as_guest(request: HttpRequest, body: NewGuest) -> Player:
    """Sign in as a new guest, with a made-up name if none is given. The CSRF cookie changes.

    409 if you are a guest who has played, since that guest could never sign in again.
    """
    if (current := visitor(request)) and not current.username and has_history(current):
        raise Conflict("already_a_guest")
    return sign_in_new_guest(request, body.name)
