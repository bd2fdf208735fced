"""Players as boards show them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef
from pydantic import BaseModel, Field

from games.players.models import Player


class Person(BaseModel):
    player: int
    name: str
    tag: str = Field(description="Such as `#12`, if someone else has this name; otherwise empty.")
    demo: bool = Field(description="Made by the `demo` command.")


def people(player_ids: Iterable[int]) -> dict[int, Person]:
    namesakes = Player.objects.filter(name_key=OuterRef("name_key"), is_active=True)
    players = Player.objects.filter(pk__in=list(player_ids))
    rows = players.values_list("pk", "name", "demo", Exists(namesakes.exclude(pk=OuterRef("pk"))))
    return {
        pk: Person(player=pk, name=name, tag=f"#{pk}" if shared else "", demo=demo)
        for pk, name, demo, shared in rows
    }
