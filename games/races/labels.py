"""Who keeps the bare name in a room, on its podiums and on its races' pages."""

from collections.abc import Collection, Iterable

from games.players.labels import label_players
from games.players.models import Player
from games.races.models import Room, Seat


def labels_in(
    room: Room | None, players: Collection[Player], seats: Iterable[Seat] | None = None
) -> dict[int, str]:
    """Whoever first joined the room's club, or else first came. Give `seats` if they are read."""
    earlier: list[Player] = []
    if room:
        namesakes = {"player__name_key__in": {player.name_key for player in players}}
        if room.members_only:
            members = room.club.members().filter(**namesakes).select_related("player")
            earlier += [member.player for member in members]
        if seats is None:
            seats = room.seats.filter(**namesakes).select_related("player")
        earlier += [seat.player for seat in sorted(seats, key=lambda seat: seat.pk)]
    return label_players([*earlier, *sorted(players, key=lambda player: player.pk)])
