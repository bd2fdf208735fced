"""Telling apart players who share a name."""

from collections.abc import Iterable
from itertools import chain, count

from games.players.models import Player


def label_players(in_order_of_arrival: Iterable[Player]) -> dict[int, str]:
    """Each player's name, with a number such as `Sam (2)` if an earlier one has taken it."""
    labels: dict[int, str] = {}
    taken = set[str]()
    for player in in_order_of_arrival:
        if player.pk not in labels:
            suffixes = chain([""], (f" ({number})" for number in count(2)))
            suffix = next(each for each in suffixes if player.name_key + each not in taken)
            taken.add(player.name_key + suffix)
            labels[player.pk] = player.name + suffix
    return labels
