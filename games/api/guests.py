from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import Router, Schema

from games.accounts.renaming import rename
from games.api.auth import allowed_to_play, caller, sign_in_new_guest
from games.engine.variants import find_variant, sizes_of
from games.errors import Conflict, Refusal
from games.players.languages import keep_language
from games.players.models import Player
from games.players.operations import has_history
from games.players.sessions import visitor
from games.throttles import LANGUAGE_CHANGES, RENAMES
from games.typed_text import fold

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


class Language(Schema):
    language: str


class Played(Schema):
    played: bool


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


@router.put("/me/language", response=Language)
def choose_language(request: HttpRequest, response: HttpResponse, body: Language) -> Language:
    """Overrides `Accept-Language`: by a cookie, and on all of a signed-in player's devices."""
    language, known = fold(body.language).replace("_", "-"), dict(settings.LANGUAGES)
    if language not in known:
        raise Refusal("no_such_language", languages=", ".join(known))
    if player := visitor(request):
        LANGUAGE_CHANGES.spend(player.pk)
        keep_language(player, language)
    name, life = settings.LANGUAGE_COOKIE_NAME, settings.SESSION_COOKIE_AGE
    response.set_cookie(name, language, life, samesite="Lax")
    return Language(language=language)


@router.get("/me/played/{slug}", response=Played, auth=allowed_to_play)
def has_played(request: HttpRequest, slug: str) -> Played:
    """Whether you have ever made a move in this game, at any of its sizes."""
    slugs = [size.slug for size in sizes_of(find_variant(slug))]
    games = caller(request).attempts.filter(slug__in=slugs, move_count__gt=F("lead_in"))
    return Played(played=games.exists())


@router.post("/guests", response=You)
def sign_in_as_guest(request: HttpRequest, body: NewGuest) -> Player:
    """Sign in as a new guest, with a made-up name if none is given. The CSRF cookie changes.

    409 if you are a guest who has played, since that guest could never sign in again.
    """
    if (current := visitor(request)) and not current.username and has_history(current):
        raise Conflict("already_a_guest")
    return sign_in_new_guest(request, body.name)
