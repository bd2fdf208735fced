"""Telling apart players who share a name."""

from collections.abc import Iterable

from games.players.models import Player


def label_players(in_order_of_arrival: Iterable[Player]) -> dict[int, str]:
    """Each player's name, with their id as on the boards, `Sam #12`, if an earlier one has it."""
    labels: dict[int, str] = {}
    taken = set[str]()
    for player in in_order_of_arrival:
        if player.pk not in labels:
            tag = ""
            while player.name_key + tag in taken:  # Someone may have typed the tag too.
                tag += f" #{player.pk}"
            taken.add(player.name_key + tag)
            labels[player.pk] = player.name + tag
    return labels
