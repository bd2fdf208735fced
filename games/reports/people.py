"""Players as leaderboards show them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef
from pydantic import BaseModel, Field

from games.players.labels import NAME_FIELDS, namesake_tags
from games.players.made_up_names import shown_name
from games.players.models import Player


class Person(BaseModel):
    player: int
    name: str
    tag: str = Field(description="Such as `#12`, if someone else has this name; otherwise empty.")
    demo: bool = Field(description="Made by the `demo` command.")
    deleted: bool = Field(description="They have no profile any more.")


def people(player_ids: Iterable[int]) -> dict[int, Person]:
    namesakes = Player.objects.filter(name_key=OuterRef("name_key"), is_active=True)
    shared = Exists(namesakes.exclude(pk=OuterRef("pk")))
    players = Player.objects.filter(pk__in=list(player_ids)).annotate(shared=shared)
    rows = list(players.only(*NAME_FIELDS, "demo"))
    tags = namesake_tags(rows, taken=[player.name_key for player in rows if player.shared])
    return {
        each.pk: Person(
            player=each.pk,
            name=shown_name(each),
            tag=tags[each.pk].strip(),
            demo=each.demo,
            deleted=not each.is_active,
        )
        for each in rows
    }
