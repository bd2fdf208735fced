"""Telling apart players who share a name."""

from collections.abc import Iterable
from typing import Protocol

from games.players.made_up_names import HasName, shown_name
from games.players.models import Player

NAME_FIELDS = ("name", "name_key", "bot", "is_active")
"""All that a label is made from."""


class Named(HasName, Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def name_key(self) -> str: ...


def namesake_tags(players: Iterable[Named], taken: Iterable[str] = ()) -> dict[int, str]:
    """What follows each name: ` #12`, the id, if the name is `taken` or an earlier one has it."""
    tags: dict[int, str] = {}
    used = set(taken)
    for player in players:
        if player.pk not in tags:
            tag = ""
            while player.name_key + tag in used:  # Someone may have typed the tag too.
                tag += f" #{player.pk}"
            used.add(player.name_key + tag)
            tags[player.pk] = tag
    return tags


def label_players(in_order_of_arrival: Iterable[Named]) -> dict[int, str]:
    tags = namesake_tags(players := list(in_order_of_arrival))
    return {player.pk: shown_name(player) + tags[player.pk] for player in players}


def labels_of(ids_in_order: list[int]) -> dict[int, str]:
    """Rows are read and not models, which would take twice as long for a full club."""
    rows = Player.objects.filter(pk__among=ids_in_order)
    players = {row.pk: row for row in rows.values_list("pk", *NAME_FIELDS, named=True)}
    return label_players(players[pk] for pk in ids_in_order)
