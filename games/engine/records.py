"""A record is a deal and the moves made on it, as JSON that anyone can check."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.engine.cards import NAMES, parse_card
from games.engine.game import Game
from games.engine.moves import UNDO, IllegalMove, Move, format_move, parse_move, stopping_at
from games.engine.shuffle import Opening, clean_seed, deal_cards, fingerprint
from games.engine.variant import Variant
from games.engine.variants import find_variant
from games.errors import OperatorError, Refusal
from games.typed_text import quote, squeeze

MAX_RECORD_BYTES = 2**20
MAX_LEAD_IN = 1000
_KINDS: dict[type, str] = {str: "text in quotes", dict: "an object", list: "a list"}


class BadMoveInRecord(Refusal):
    def __init__(self, at: int, illegal: IllegalMove) -> None:
        super().__init__(illegal.code, **illegal.values)
        self.at = at


@dataclass(frozen=True)
class Record:
    variant: Variant
    opening: Opening
    moves: list[Any]
    """As written, so that a replay can name the first one that is wrong."""
    lead_in: int = 0
    """How many of them were a head start."""

    def replay(self) -> Game:
        return self._play()[0]

    def checked_moves(self) -> list[Move]:
        return self._play()[1]

    def _play(self) -> tuple[Game, list[Move]]:
        game, moves = Game(self.variant, self.opening), []
        for at, written in enumerate(self.moves, start=1):
            try:
                if not isinstance(written, str):
                    raise IllegalMove("move_not_text")
                moves.append(stopping_at(self.lead_in, parse_move(self.variant, written)))
                check_head_start_stays(game, moves[-1], self.lead_in)
                game.play(moves[-1])
            except IllegalMove as error:
                raise BadMoveInRecord(at, error) from error
        return game, moves


def check_head_start_stays(game: Game, move: Move, head_start_moves: int) -> None:
    if move == UNDO and head_start_moves and len(game.undo_stack) <= head_start_moves:
        raise IllegalMove("nothing_to_undo")


def write_record(
    variant: Variant, seed: str, opening: Opening, moves: Iterable[Move] = ()
) -> dict[str, Any]:
    return {
        "variant": variant.slug,
        "seed": seed,
        "fingerprint": fingerprint(variant, seed),
        "piles": {
            pile.name: [NAMES[card] for card in cards]
            for pile, cards in zip(variant.piles, opening, strict=True)
        },
        "moves": [format_move(variant, move) for move in moves],
    }


def read_record(data: bytes) -> Record:
    fields = _read_object(data)
    variant = find_variant(_field(fields, "variant", str) or "")
    seed, piles = _field(fields, "seed", str), _field(fields, "piles", dict)
    if seed is None and piles is None:
        raise OperatorError('A record needs a "seed" or "piles".')
    opening = (
        deal_cards(variant, clean_seed(seed)) if piles is None else _read_piles(variant, piles)
    )
    if seed is not None:
        _check_against_seed(variant, clean_seed(seed), opening, _field(fields, "fingerprint", str))
    moves, lead_in = _field(fields, "moves", list) or [], fields.get("lead_in") or 0
    most = min(len(moves), MAX_LEAD_IN)
    if type(lead_in) is not int or not 0 <= lead_in <= most:
        raise OperatorError(f'"lead_in" must be a whole number from 0 to {most}.')
    return Record(variant, opening, moves, lead_in)


def _read_object(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_RECORD_BYTES:
        raise OperatorError(f"A record is at most {MAX_RECORD_BYTES} bytes.")
    try:
        fields = json.loads(data, object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        cause = "a file holds one record only" if error.msg == "Extra data" else error.msg
        raise OperatorError(
            f"Not JSON at line {error.lineno}, column {error.colno}: {cause}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise OperatorError(f"Not readable as JSON: {error}.") from error
    if not isinstance(fields, dict) or "variant" not in fields:
        raise OperatorError('A record is a JSON object with a "variant".')
    return fields


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        if (key := squeeze(written)) in fields:
            raise OperatorError(f"{quote(written)} is given twice.")
        fields[key] = value
    return fields


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    value = fields.get(name)
    if value is not None and not isinstance(value, kind):
        raise OperatorError(f'"{name}" must be {_KINDS[kind]}.')
    return value


def _read_piles(variant: Variant, piles: dict[str, Any]) -> Opening:
    if unknown := piles.keys() - variant.index_of.keys():
        raise OperatorError(f"{variant.name} has no pile {quote(min(unknown))}.")
    opening = []
    for pile in variant.piles:
        cards = _read_cards(pile.name, piles.get(pile.name))
        size = pile.dealt + (pile.base is not None)
        if len(cards) != size:
            raise OperatorError(f"Pile {pile.name} has {len(cards)} cards, but is dealt {size}.")
        if pile.base is not None and cards[0] != pile.base:
            raise OperatorError(f"Pile {pile.name} must start with {NAMES[pile.base]}.")
        opening.append(cards)
    counts, wanted = Counter(b"".join(opening)), Counter(variant.pack)
    if foreign := counts.keys() - wanted.keys():
        raise OperatorError(f"{variant.name} is played without {NAMES[min(foreign)]}.")
    if wrong := [card for card in wanted if counts[card] != variant.decks]:
        found = ", ".join(f"{counts[card]} of {NAMES[card]}" for card in wrong[:4])
        raise OperatorError(f"The piles must hold {variant.decks} of each card, but hold {found}.")
    return tuple(opening)


def _read_cards(pile: str, names: object) -> bytes:
    if not isinstance(names, list):
        raise OperatorError(f"Pile {pile} must be given, as a list of cards.")
    cards = bytearray()
    for position, name in enumerate(names, start=1):
        try:
            cards.append(parse_card(str(name)))
        except OperatorError as error:
            raise OperatorError(f"Pile {pile}, card {position}: {error}.") from error
    return bytes(cards)


def _check_against_seed(variant: Variant, seed: str, opening: Opening, claimed: str | None) -> None:
    for pile, given, dealt in zip(variant.piles, opening, deal_cards(variant, seed), strict=True):
        if given != dealt:
            raise OperatorError(f"Pile {pile.name} is not what seed {quote(seed)} deals.")
    if claimed is not None and squeeze(claimed) != fingerprint(variant, seed):
        raise OperatorError(f"The fingerprint is not that of seed {quote(seed)}.")
