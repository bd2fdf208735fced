"""/api/v1: every router."""

from games.api.auth import anyone
from games.api.errors import explain_errors
from games.api.reference import APIWithExamples, ReferencePage

api = APIWithExamples(
    title="Solitaire Race",
    version="1",
    urls_namespace="api",
    description="Call `GET /me` for the CSRF cookie, then `POST /guests` to sign in. Requests "
    "that change anything send that cookie's value as `X-CSRFToken`. An error is JSON with a "
    "`code` and a `detail`. Play itself happens over websockets: see [the protocol](/protocol.md)."
    "\n\n## Endpoints",
    auth=anyone,
    docs=ReferencePage(),
)
explain_errors(api)

api.add_router("", "games.api.guests.router")
api.add_router("", "games.api.variants.router")
api.add_router("", "games.api.rooms.router")
api.add_router("", "games.api.attempts.router")
api.add_router("", "games.api.reviews.router")
api.add_router("", "games.api.deals.router")
api.add_router("", "games.api.daily.router")
api.add_router("", "games.api.challenges.router")
api.add_router("", "games.api.clubs.router")
api.add_router("", "games.api.takeovers.router")
api.add_router("", "games.api.leaderboards.router")
api.add_router("", "games.api.players.router")
