"""Cuts a line of moves into plans, and says what each is after and what that gains.

A plan names only cards that are face up at some time before its last move. So a line that was
found without seeing any face-down card is explained without giving one away.
"""

from itertools import takewhile
from typing import NamedTuple

from games.engine.cards import DECK, EMPTY, SYMBOLS, Card, rank_of
from games.engine.game import Game
from games.engine.moves import Move
from games.engine.piles import Role
from games.errors import Message
from games.solver.stacks import last_cards
from games.solver.techniques import Technique, techniques_of
from games.solver.trace import Place, Played, Trace

_LONGEST_PREPARATION = 24


class Plan(NamedTuple):
    moves: list[Move]
    why: Message
    """One sentence, or `aim_and_gain`, which joins two more messages."""
    target: Place | None
    """Where the card that it is after lies before its first move, if that is face up."""
    technique: Technique | None


def explain(game: Game, moves: list[Move]) -> list[Plan]:
    """The plans whose moves, end to end, are `moves`. These hold no undo or restart."""
    game, plans = game.copy(), []
    while moves:
        plans.append(plan := first_plan(game, moves))
        for move in plan.moves:
            game.play(move)
        moves = moves[len(plan.moves) :]
    return plans


def first_plan(game: Game, moves: list[Move]) -> Plan:
    played, key = _cut(game, moves)
    moves = moves[: len(played)]
    if key is None:
        return _turning_the_stock(game, moves)
    aim, gain = _aim(game, played, key), _gain(game, played, key)
    why = Message("aim_and_gain", aim=aim, gain=gain) if gain else aim
    technique = _technique(game, played, key)
    kept = _kept_for_last(game, played)
    if kept is not None and technique in (None, Technique.TURN_UP):
        keep = Message("keep_for_last", card=SYMBOLS[kept])
        why, technique = Message("aim_and_gain", aim=why, gain=keep), Technique.LAST_CARD
    return Plan(moves, why, key.origin if _is_face_up(game, key.origin) else None, technique)


def _cut(game: Game, moves: list[Move]) -> tuple[list[Played], Played | None]:
    """The first plan's moves, and the one that they are made for.

    That is the first move that builds on the plan's first and takes a card home or turns one up.
    The cards that go home straight after it belong to the plan too.
    """
    line, played = map(Trace(game).play, moves), list[Played]()
    involved = {moves[0].source, moves[0].target}
    related: list[bool] = []
    for each in line:
        if each.turns_stock and not game.variant.redeals and any(_card_moves(played)):
            break
        played.append(each)
        related.append(bool(involved & {each.move.source, each.move.target}))
        if related[-1]:
            involved |= {each.move.source, each.move.target}
            if each.turned or _is_new_at_home(game, each):
                return [*played, *takewhile(_goes_home, line)], each
        if each.turned or len(_card_moves(played)) >= _LONGEST_PREPARATION:
            break
    return _tidying(played[: [*related, False].index(False)])


def _tidying(played: list[Played]) -> tuple[list[Played], Played | None]:
    """Cuts moves that lead to no card home or turned up, and picks the one that matters most."""
    if not _card_moves(played):
        return played, None
    while played[-1].turns_stock:
        played = played[:-1]
    worth = ("foundation", "tableau", "cell", "waste", "reserve")
    return played, max(reversed(_card_moves(played)), key=lambda each: worth.index(each.source))


def _aim(game: Game, played: list[Played], key: Played) -> Message:
    card, pile = SYMBOLS[key.card], key.origin.pile
    from_stock = pile == game.variant.stock
    covered = key.origin.position + key.move.cards < len(game.piles[pile])
    if _is_new_at_home(game, key):
        if from_stock or (covered and pile == game.variant.waste and game.variant.redeals):
            return Message("aim_stock_to_home", card=card)
        if covered:
            return Message("aim_uncover_for_home", card=card)
        if key.card not in _wanted(game, "foundation"):
            return Message("aim_prepare_home", card=card)
        built_on = any(
            each.move.target == pile for each in _card_moves(played[: played.index(key)])
        )
        return Message("aim_use_then_home" if built_on else "aim_send_home", card=card)
    if key.source == "waste":
        return Message("aim_play_from_waste", card=card)
    if key.source == "foundation":
        return Message("aim_pass" if key.target == "foundation" else "aim_borrow", card=card)
    if covered:
        return Message("aim_uncover_to_move", card=card)
    if not from_stock and game.objection(key.move._replace(source=pile)):
        return Message("aim_make_place", card=card)
    return Message("aim_play_from_reserve" if key.source == "reserve" else "aim_move", card=card)


def _gain(game: Game, played: list[Played], key: Played) -> Message | None:
    after, later = _after(game, played), played[played.index(key) + 1 :]
    followers = sum(_is_new_at_home(game, each) for each in later)
    if after.cleared:
        return Message("gain_solves")
    if followers and _is_new_at_home(game, key):
        return Message("gain_followers", count=followers)
    if key.turned and game.hidden[key.move.source] == 1:
        return Message("gain_turns_up_last")
    if key.turned:
        return Message("gain_turns_up", count=game.hidden[key.move.source])
    if key.refilled:
        return Message("gain_refill")
    if key.source == "cell" and not after.piles[key.move.source]:
        return Message("gain_cell")
    stays_empty = key.source == "tableau" and not after.piles[key.move.source]
    if stays_empty and Technique.EMPTY_COLUMN in techniques_of(game.variant):
        return Message("gain_column")
    more_to_turn = game.variant.stock is not None and after.piles[game.variant.stock]
    if key.source == "waste" and more_to_turn and not game.variant.redeals:
        return Message("gain_not_buried")
    if key.uncovered is not None and key.source not in ("foundation", "waste"):
        return Message("gain_uncovers", card=SYMBOLS[key.uncovered])
    if opened := _wanted(after, "foundation") - _wanted(game, "foundation"):
        return Message("gain_opens_home", cards=_listed(game, opened))
    if opened := _wanted(after, "tableau") - _wanted(game, "tableau"):
        return Message("gain_opens_column", cards=_listed(game, opened))
    foundation = game.variant.piles[key.move.target]
    if _goes_home(key) and len(after.piles[key.move.target]) == foundation.capacity:
        return Message("gain_completes")
    return None


def _turning_the_stock(game: Game, moves: list[Move]) -> Plan:
    """Says what to look for: a place for the card on the deepest column, or a card for home."""
    variant, techniques = game.variant, techniques_of(game.variant)
    has_place = _wanted(game, "foundation") | _wanted(game, "tableau")
    face_up = {card for pile, cards in enumerate(game.piles) for card in cards[game.hidden[pile] :]}
    for pile, hidden in sorted(enumerate(game.hidden), key=lambda column: -column[1]):
        if Technique.WASTE_CARD in techniques and hidden and pile != variant.stock:
            card = game.piles[pile][hidden]
            holders = {top for top in DECK if variant.piles[pile].accepts(top, card)} - face_up
            if holders and card not in has_place:
                why = Message("draw_for_place", cards=_listed(game, holders), card=SYMBOLS[card])
                return Plan(moves, why, Place(pile, hidden), Technique.WASTE_CARD)
    why = Message("draw_for_home", cards=_listed(game, _wanted(game, "foundation")))
    return Plan(moves, why, None, Technique.SPREAD if Technique.SPREAD in techniques else None)


def _technique(game: Game, played: list[Played], key: Played) -> Technique | None:
    """The least obvious of those that the plan uses."""
    before = played[: played.index(key) + 1]
    routes = {(each.source, each.target) for each in before}
    emptied = any(each.emptied and each.source == "tableau" for each in before)
    filled = any(each.target == "tableau" and not game.piles[each.move.target] for each in before)
    used = {
        Technique.BORROW: ("foundation", "tableau") in routes,
        Technique.PASS: ("foundation", "foundation") in routes,
        Technique.EMPTY_COLUMN: emptied or filled,
        Technique.CELLS: any("cell" in route for route in routes),
        Technique.WASTE_CARD: ("waste", "tableau") in routes,
        Technique.PARK: any(each.target == "tableau" for each in before[:-1]),
        Technique.RESERVES_FIRST: any(each.source == "reserve" for each in played),
        Technique.SPOTS_FIRST: any(each.refilled for each in played),
        Technique.TURN_UP: any(each.turned for each in played),
    }
    return next((each for each in used if used[each] and each in techniques_of(game.variant)), None)


def _kept_for_last(game: Game, played: list[Played]) -> Card | None:
    """The only card that is known to be able to end the game, if it could go home but stays."""
    homes = [pile for pile in game.variant.piles if pile.role == "foundation"]
    kept = [
        (pile, cards)
        for pile, cards in enumerate(game.piles)
        if cards
        and not game.hidden[pile]
        and game.variant.piles[pile].role != "foundation"
        and any(last_cards(home) >> cards[0] & 1 for home in homes)
    ]
    if len(kept) != 1 or Technique.LAST_CARD not in techniques_of(game.variant):
        return None
    pile, cards = kept[0]
    moved = any(each.origin == (pile, 0) for each in played)
    could_go = len(cards) == 1 and cards[0] in _wanted(game, "foundation")
    # A card that is still to come from the stock may be the last one instead.
    more_to_come = game.variant.stock is not None and game.piles[game.variant.stock]
    return cards[0] if could_go and not moved and not more_to_come else None


def _after(game: Game, played: list[Played]) -> Game:
    game = game.copy()
    for each in played:
        game.play(each.move)
    return game


def _card_moves(played: list[Played]) -> list[Played]:
    return [each for each in played if not each.turns_stock]


def _goes_home(played: Played) -> bool:
    return played.target == "foundation" != played.source


def _is_new_at_home(game: Game, played: Played) -> bool:
    """A borrowed card that goes back is no gain."""
    return _goes_home(played) and game.variant.piles[played.origin.pile].role != "foundation"


def _is_face_up(game: Game, place: Place) -> bool:
    return place.position >= game.hidden[place.pile]


def _wanted(game: Game, role: Role) -> set[Card]:
    """The cards that some pile with this role takes."""
    takes = 0
    for pile, cards in zip(game.variant.piles, game.piles, strict=True):
        if pile.role == role and len(cards) < pile.capacity:
            takes |= pile.takes[cards[-1] if cards else EMPTY]
    return {card for card in game.variant.pack if takes >> card & 1}


def _listed(game: Game, cards: set[Card]) -> str:
    """As symbols, with a bare rank where any suit will do."""
    symbols = []
    for card in sorted(cards, key=lambda card: (rank_of(card), card)):
        any_suit = all(other in cards for other in game.variant.pack if rank_of(other) == card % 13)
        symbols.append(SYMBOLS[card][:-1] if any_suit else SYMBOLS[card])
    return ", ".join(dict.fromkeys(symbols))
