"""Says of each move of a plan what it is, what it is for, and which card the plan is after.

Each claim is about the position in which that move is made. A step names only cards that are face
up at some time before the plan's last move, so a plan found blind gives no card away.
"""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from games.engine.cards import DECK, EMPTY, SYMBOLS, Card, rank_of
from games.engine.game import Game
from games.engine.moves import Move
from games.engine.piles import Role
from games.errors import Message
from games.solver.stacks import last_cards
from games.solver.techniques import Technique, techniques_of
from games.solver.trace import Place, Played, Trace

_LEADS_HOME = (
    "gain_followers",
    "gain_place_at_home",
    "gain_opens_home",
    "gain_uncovers_for_home",
    "gain_digs",
)


class Step(NamedTuple):
    action: Message
    reasons: list[Message]
    goal: Message | None
    """What the plan is after, until the move that achieves it, unless the reasons say it."""
    target: Place | None
    """Where the goal's card, or else the last card named, lies before this move, if in view."""
    technique: Technique | None


def steps_of(start: Game, played: list[Played], key: Played | None) -> Iterator[Step]:
    """`key` is the move that the others are made for. A plan that only turns the stock has none."""
    trace, key_at = Trace(start), played.index(key) if key else -1
    followers = _followers(key, played[key_at + 1 :]) if key else 0
    for index, each in enumerate(played):
        game, later = trace.game.copy(), played[index + 1 :]
        goal = _goal(trace, key, followers) if key and index < key_at else None
        aim = key if goal else next(iter(later), None)
        target = aim and _in_view(trace, aim)
        trace.play(each.move)
        if each.turns_stock:
            yield _turning_the_stock(game, each, later, goal, target if goal else None)
            continue
        reasons = [reason] if (reason := _reason(game, trace.game, each, later)) else []
        technique = _technique(game, trace.game, each, reason, prepares=bool(goal))
        names_aim = aim and reason and reason.values.get("card") == SYMBOLS[aim.card]
        if names_aim and goal and goal.code in ("goal_home", "goal_move", "goal_in_waste"):
            goal = None
        elif not (names_aim or goal):
            target = None
        blocked = len(trace.game.piles[each.move.source]) if each.source == "reserve" else 0
        if blocked and not goal:
            reasons.append(Message("gain_reserve", count=blocked))
        kept = _kept_for_last(start, played) if index == key_at else None
        if kept and technique in (None, Technique.TURN_UP):
            reasons.append(Message("keep_for_last", card=SYMBOLS[start.piles[kept.pile][0]]))
            technique, target = Technique.LAST_CARD, kept
        if each.goes_home and not technique:
            if _is_spare(game, each.card) and not _followers(each, later):
                reasons.append(Message("gain_safe"))
            elif reason and reason.code in _LEADS_HOME:
                technique = Technique.CHAIN
            elif each.uncovered is not None:
                reasons.append(Message("gain_choice"))
        yield Step(_action(game, each), reasons, goal, target, technique)


def joined(sentences: list[Message]) -> Message:
    return reduce(lambda first, then: Message("aim_and_gain", aim=first, gain=then), sentences)


def _action(game: Game, played: Played) -> Message:
    card, onto = SYMBOLS[played.card], game.piles[played.move.target]
    if played.source == "foundation":
        return Message("step_pass" if played.target == "foundation" else "step_borrow", card=card)
    if played.target == "foundation":
        return Message("step_home", card=card)
    if onto:
        return Message("step_onto", card=card, top=SYMBOLS[onto[-1]])
    return Message("step_to_cell" if played.target == "cell" else "step_to_column", card=card)


def _followers(played: Played, later: list[Played]) -> int:
    """How many cards go home straight after this one does, to end the plan."""
    return len(later) if all(each.goes_home for each in (played, *later)) else 0


def _goal(trace: Trace, key: Played, followers: int) -> Message:
    card, pile, variant = SYMBOLS[key.card], trace.pile_of(key.origin), trace.game.variant
    if pile == variant.stock:
        return Message("goal_in_stock", card=card)
    if pile == variant.waste and not _in_view(trace, key):
        return Message("goal_in_waste", card=card)
    if followers:
        return Message("goal_home_and_more", card=card, count=followers)
    if key.turned:
        return Message("goal_turn_up", card=card)
    return Message("goal_home" if key.goes_home else "goal_move", card=card)


def _in_view(trace: Trace, played: Played) -> Place | None:
    """Where that move's card lies now, if it can be seen. Only the top of the waste can."""
    game, place = trace.game, trace.place_in_play(played.origin)
    if place is None or place.position < game.hidden[place.pile]:
        return None
    covered = game.piles[place.pile][place.position + 1 :]
    return None if place.pile == game.variant.waste and covered else place


def _reason(game: Game, after: Game, played: Played, later: list[Played]) -> Message | None:
    source, target, _ = played.move
    if played.turned and game.hidden[source] == 1:
        return Message("gain_turns_up_last")
    if played.turned:
        return Message("gain_turns_up", count=game.hidden[source])
    if (followers := _followers(played, later)) > 1:
        return Message("gain_followers", count=followers, card=SYMBOLS[later[0].card])
    if purpose := _purpose(game, after, played, later):
        return purpose
    if played.refilled:
        return Message("gain_refill")
    if played.source == "cell":
        return Message("gain_cell")
    empties_column = played.emptied and played.source == "tableau"
    if empties_column and Technique.EMPTY_COLUMN in techniques_of(game.variant):
        return Message("gain_column")
    if played.source == "waste" and _still_to_turn(game) and not game.variant.redeals:
        return Message("gain_not_buried")
    uncovered = None if played.source in ("foundation", "waste") else played.uncovered
    if uncovered is not None and uncovered in _wanted(after, "foundation"):
        return _uncovers(after, played, uncovered)
    if uncovered is not None and (hidden := game.hidden[source]):
        return Message("gain_nearer", count=len(after.piles[source]) - hidden)
    if opened := _wanted(after, "foundation") - _wanted(game, "foundation") - {played.card}:
        return Message("gain_opens_home", cards=_listed(game, opened))
    if uncovered is not None:
        return _uncovers(after, played, uncovered)
    if opened := _wanted(after, "tableau") - _wanted(game, "tableau"):
        return Message("gain_opens_column", cards=_listed(game, opened))
    if played.goes_home and len(after.piles[target]) == game.variant.piles[target].capacity:
        return Message("gain_completes")
    return None


def _purpose(game: Game, after: Game, played: Played, later: list[Played]) -> Message | None:
    """The plan's first use of what the move leaves: its card to build on, or the place it left."""
    untouched = {played.move.source, played.move.target}
    for each in later:
        if _only_covers(played, each):
            if each is later[0]:
                return Message("gain_before_covered", card=SYMBOLS[each.card])
        elif each.move.target in untouched and not each.turns_stock:
            had_one = each.goes_home and each.card in _wanted(game, "foundation")
            return None if had_one else _place_for(after, played, each)
        takes_next = each.move.source == played.move.source in untouched and not each.turns_stock
        if takes_next and played.uncovered is not None:
            return _dug_for(played, later) or _uncovers(after, played, played.uncovered)
        untouched -= {each.move.source, each.move.target}
    return None


def _only_covers(played: Played, user: Played) -> bool:
    """Whether a card goes on the one that moved, which was as good a place in its old column."""
    from_elsewhere = user.move.source != played.move.source
    between_columns = played.source == played.target == "tableau"
    return between_columns and from_elsewhere and user.move.target == played.move.target


def _place_for(after: Game, played: Played, user: Played) -> Message:
    card, under = SYMBOLS[user.card], after.piles[user.move.target]
    if user.target != "foundation" and not under:
        return Message("gain_cell_for" if user.target == "cell" else "gain_column_for", card=card)
    if user.target == "tableau" and user.move.target == played.move.source:
        return Message("gain_uncovers_place", top=SYMBOLS[under[-1]], card=card)
    return Message("gain_place_at_home" if user.target == "foundation" else "gain_place", card=card)


def _dug_for(played: Played, later: list[Played]) -> Message | None:
    """The deeper card of the same pile that the plan digs down to, to build on or to send home."""
    if played.source in ("waste", "foundation"):
        return None
    pile, last = played.move.source, played
    for each in later:
        if each.move.target == pile:
            if last.uncovered is None:
                return None
            top, card = SYMBOLS[last.uncovered], SYMBOLS[each.card]
            return Message("gain_digs_for_place", top=top, card=card)
        if each.move.source == pile:
            if each.goes_home:
                return None if last is played else Message("gain_digs", card=SYMBOLS[each.card])
            last = each
    return None


def _uncovers(after: Game, played: Played, card: Card) -> Message:
    if played.source != "foundation" and card in _wanted(after, "foundation"):
        return Message("gain_uncovers_for_home", card=SYMBOLS[card])
    return Message("gain_uncovers", card=SYMBOLS[card])


def _turning_the_stock(
    game: Game, played: Played, later: list[Played], goal: Message | None, target: Place | None
) -> Step:
    """Says what the table lacks, and what to watch for."""
    action = Message("step_draw" if played.source == "stock" else "step_redeal")
    reasons = [lack] if (lack := _lack(game)) else []
    drawn = next((each for each in later if each.source == "waste" and not each.turns_stock), None)
    about_the_waste = {Technique.WASTE_CARD, Technique.WASTE_FIRST} & {*techniques_of(game.variant)}
    if not game.piles[played.move.target]:
        about_the_waste -= {Technique.WASTE_FIRST}
    technique = next(iter(about_the_waste), None)
    awaited = drawn and goal != Message("goal_in_stock", card=SYMBOLS[drawn.card])
    if drawn and awaited:
        reasons.append(Message("draw_for_plan", card=SYMBOLS[drawn.card]))
    if lack and lack.code == "draw_card_waits":
        technique = Technique.WAIT if Technique.WAIT in techniques_of(game.variant) else technique
        return Step(action, reasons, goal, target if goal or drawn else _waiting(game), technique)
    if drawn and (awaited or drawn.card not in _wanted(game, "foundation")):
        return Step(action, reasons, goal, target, technique)
    if technique == Technique.WASTE_CARD and not goal and (stuck := _needs_a_place(game)):
        place, holders = stuck
        card = SYMBOLS[game.piles[place.pile][place.position]]
        watch = Message("draw_for_place", cards=_listed(game, holders), card=card)
        goal = Message("goal_turn_up", card=card)
        return Step(action, [*reasons, watch], goal, place, technique)
    watch = Message("draw_for_home", cards=_listed(game, _wanted(game, "foundation")))
    return Step(action, [*reasons, watch], goal, target, technique)


def _lack(game: Game) -> Message | None:
    """What to look for before drawing, if no move gives it; or else the card that is left."""
    piles = list(enumerate(game.variant.piles))
    turning = [
        Move(source, target, len(game.piles[source]) - game.hidden[source])
        for source, pile in piles
        if game.hidden[source] and pile.role == "tableau"
        for target, _ in piles
    ]
    if turning and all(map(game.objection, turning)):
        return Message("draw_none_turns_up")
    if not _tops(game).keys() & _wanted(game, "foundation"):
        return Message("draw_none_goes_home")
    waits = _waiting(game)
    return waits and Message("draw_card_waits", card=SYMBOLS[game.piles[waits.pile][-1]])


def _waiting(game: Game) -> Place | None:
    """A card that could go home, and that turning the stock leaves in reach."""
    wanted, waste = _wanted(game, "foundation"), game.variant.waste
    piles = (pile for card, pile in _tops(game).items() if card in wanted and pile != waste)
    return next((Place(pile, len(game.piles[pile]) - 1) for pile in piles), None)


def _tops(game: Game) -> dict[Card, int]:
    """The cards in play that nothing covers, each with its pile."""
    return {
        cards[-1]: index
        for index, (pile, cards) in enumerate(zip(game.variant.piles, game.piles, strict=True))
        if cards and pile.role not in ("stock", "foundation")
    }


def _needs_a_place(game: Game) -> tuple[Place, set[Card]] | None:
    """The card on the deepest column that has no place, and the cards that would hold it."""
    variant, has_place = game.variant, _wanted(game, "foundation") | _wanted(game, "tableau")
    face_up = {card for pile, cards in enumerate(game.piles) for card in cards[game.hidden[pile] :]}
    for pile, hidden in sorted(enumerate(game.hidden), key=lambda column: -column[1]):
        if hidden and pile != variant.stock:
            card = game.piles[pile][hidden]
            holders = {top for top in DECK if variant.piles[pile].accepts(top, card)} - face_up
            if holders and card not in has_place:
                return Place(pile, hidden), holders
    return None


def _technique(
    game: Game, after: Game, played: Played, reason: Message | None, *, prepares: bool
) -> Technique | None:
    """The least obvious of those that the move uses."""
    route, gain = (played.source, played.target), reason.code if reason else ""
    digs = gain.startswith(("gain_uncovers", "gain_digs"))
    emptied = played.emptied and played.source == "tableau"
    filled = played.target == "tableau" and not game.piles[played.move.target]
    used = {
        Technique.BORROW: route == ("foundation", "tableau"),
        Technique.PASS: route == ("foundation", "foundation"),
        Technique.EMPTY_COLUMN: emptied or filled,
        Technique.CELLS: "cell" in route,
        Technique.WASTE_CARD: route == ("waste", "tableau") and not digs,
        Technique.WASTE_FIRST: played.source == "waste" and _still_to_turn(game),
        Technique.PARK: (prepares or digs) and played.target == "tableau",
        Technique.RESERVES_FIRST: played.source == "reserve",
        Technique.SPOTS_FIRST: played.refilled,
        Technique.TURN_UP: played.turned or gain == "gain_nearer",
        Technique.SPREAD: len(_wanted(after, "foundation")) > len(_wanted(game, "foundation")),
    }
    return next((each for each in used if used[each] and each in techniques_of(game.variant)), None)


def _kept_for_last(game: Game, played: list[Played]) -> Place | None:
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
    return Place(pile, 0) if could_go and not moved and not _still_to_turn(game) else None


def _is_spare(game: Game, card: Card) -> bool:
    """Whether each card that could go on it in a column is home, or can go there now."""
    piles = game.variant.piles
    column = next(pile for pile in piles if pile.role == "tableau")
    in_play = {
        other
        for pile, cards in zip(piles, game.piles, strict=True)
        if pile.role != "foundation"
        for other in cards
    }
    return not any(column.accepts(card, other) for other in in_play - _wanted(game, "foundation"))


def _still_to_turn(game: Game) -> bool:
    return game.variant.stock is not None and bool(game.piles[game.variant.stock])


def _wanted(game: Game, role: Role) -> set[Card]:
    """The cards that some pile with this role takes."""
    takes = 0
    for pile, cards in zip(game.variant.piles, game.piles, strict=True):
        if pile.role == role and len(cards) < pile.capacity:
            takes |= pile.takes[cards[-1] if cards else EMPTY]
    return {card for card in game.variant.pack if takes >> card & 1}


def _listed(game: Game, cards: set[Card]) -> list[str]:
    """As symbols, with a bare rank where any suit will do."""
    symbols = []
    for card in sorted(cards, key=lambda card: (rank_of(card), card)):
        any_suit = all(other in cards for other in game.variant.pack if rank_of(other) == card % 13)
        symbols.append(SYMBOLS[card][:-1] if any_suit else SYMBOLS[card])
    return list(dict.fromkeys(symbols))
