"""Fewer positions to try, and never a win fewer. docs/reviews.md says why each is sound."""

from functools import cache
from itertools import permutations

from games.engine.cards import DECK, EMPTY
from games.engine.variant import Variant
from games.solver.digging import Digging
from games.solver.endgame import Endgame
from games.solver.movegen import ANY_CARD, MoveGenerator, RawPickup
from games.solver.stacks import Keys, Position, Rule, Stack, Table, as_bits

Track = list[tuple[Stack, Stack]]
"""Two foundations that build toward each other and have met, at each place where they can meet."""

_banked_bits = cache(as_bits)


class _KeysByCards(Keys):
    """Where no run moves, it makes no difference to play which cards lie face down."""

    bits = 64

    def __init__(self) -> None:
        super().__init__()
        self._by_cards: dict[tuple[Rule, bytes], int] = {}

    def new(self, rule: Rule, cards: bytes) -> int:
        key = super().new(rule, cards)
        return key if rule.pile.runs else self._by_cards.setdefault((rule, cards), key)


class ReducedTable(Table):
    """For positions in which every card is known. Foundations that have met have one key,
    wherever they meet."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant, _KeysByCards())
        self.foundations = [n for n, pile in enumerate(variant.piles) if pile.role == "foundation"]
        self.endgame, self.digging = Endgame(self), Digging(self)
        self.tests = [each.is_hopeless for each in (self.endgame, self.digging) if each.applies]
        self.meets: dict[Stack, tuple[Stack, Track]] = {}
        """For a foundation's stack, the one that it would meet, and their track."""
        empty = dict.fromkeys(self.empty[index] for index in self.foundations)
        for one, other in permutations(empty, 2):
            if other not in self.meets and (track := self._track(one, other)):
                total = one.key + track[0][1].key
                for first, second in track:
                    second.key = total - first.key
                    self.meets[first] = second, track

    def _track(self, one: Stack, other: Stack) -> Track:
        forth, back = self.foundation_cards(one), self.foundation_cards(other)
        for length in range(min(len(forth), len(back)), 1, -1):
            if forth[:length] == back[:length][::-1]:
                return [
                    (one.put_all(forth[:height]), other.put_all(back[: length - height]))
                    for height in range(length + 1)
                ]
        return []


class ReducedMoves(MoveGenerator):
    table: ReducedTable

    def __init__(self, table: ReducedTable, start: Position) -> None:
        super().__init__(table, start)
        self._needs = _needs(table.variant)
        self._twins = _builds_on_twins(table.variant)

    def pickups(self, piles: Position, wanted: int = 0) -> list[RawPickup]:
        for is_hopeless in self.table.tests:
            if is_hopeless(piles):
                return []
        if met := self._met(piles):
            return self._with_slides(piles, met)
        pickups = super().pickups(piles, wanted)
        return self._needed(piles, pickups) if self._needs else pickups

    def _met(self, piles: Position) -> dict[Stack, tuple[int, int, Track]]:
        """For each track, two foundations that have met on it."""
        met, meets = {}, self.table.meets
        for index in self.table.foundations if meets else ():
            if (meeting := meets.get(piles[index])) and meeting[0] in piles:
                other, track = meeting
                met[track[0][0]] = index, piles.index(other), track
        return met

    def _with_slides(
        self, piles: Position, met: dict[Stack, tuple[int, int, Track]]
    ) -> list[RawPickup]:
        """Foundations that have met can pass cards to each other, and so give or take any rank."""
        pickups = super().pickups(piles, ANY_CARD)
        singles = [each for each in pickups if len(each[2]) == 1 and (each[3] or not each[4])]
        targets = [
            (stack.takes, index, stack)
            for index, stack in enumerate(piles)
            if stack.takes and stack.rule.pile.role != "foundation"
        ]
        wanted = 0
        for takes, _, _ in targets:
            wanted |= takes
        for one, other, track in met.values():
            for first, second in track:
                slid = (one, first), (other, second)
                if first.bit & wanted:
                    change = first.below.key - first.key
                    pickups.append(
                        (one, first.below, first.cards[-1:], slid, 0, 0, change, targets)
                    )
                pair, takes = None, first.takes | second.takes
                for source, left, card, also, turns, cost, key, _ in singles:
                    if takes >> card[0] & 1 and source != one and source != other:
                        pair = pair or [(first.takes, one, first), (second.takes, other, second)]
                        pickups.append((source, left, card, also + slid, turns, cost, key, pair))
        return pickups

    def _needed(self, piles: Position, pickups: list[RawPickup]) -> list[RawPickup]:
        """A card that no other can need is banked at once and stays. Where it can, a run moves
        whole, unless that frees a card to bank."""
        banked = bankable = 0
        for index in self.table.foundations:
            banked |= _banked_bits(piles[index].cards)
            bankable |= piles[index].takes
        needed = []
        for pickup in pickups:
            source, left, cards, also, turns, cost, key, targets = pickup
            stack = piles[source]
            role, bit = stack.rule.pile.role, 1 << cards[0]
            is_spare = len(cards) == 1 and not self._needs[cards[0]] & ~banked
            if role == "foundation" and is_spare:
                continue
            if bit & bankable and len(cards) == 1:
                homes = [each for each in targets if each[1] in self.table.foundations]
                to_bank = source, left, cards, also, turns, cost, key, homes
                if is_spare and role not in ("stock", "waste"):
                    return [to_bank]
            else:
                to_bank = None
            if self._twins and len(cards) < stack.run and not left.bit & bankable:
                needed += [to_bank] if to_bank else []
            else:
                needed.append(pickup)
        return needed


@cache
def _needs(variant: Variant) -> list[int]:
    """For each card, all that could come to lie on it or must be banked before it, as a bit set.
    Empty for a variant in which banking a card can do other harm."""
    foundations = {pile.takes for pile in variant.piles if pile.role == "foundation"}
    if variant.decks > 1 or len(foundations) > 1 or any(pile.refills for pile in variant.piles):
        return []
    [banks] = foundations
    if any(row.bit_count() > 1 for row in banks[:EMPTY]):
        return []
    needs = [sum(1 << under for under in DECK if banks[under] >> card & 1) for card in DECK]
    for pile in variant.piles:
        if pile.role != "foundation":
            needs = [needed | takes for needed, takes in zip(needs, pile.takes, strict=False)]
    for middle in DECK:
        needs = [each | needs[middle] if each >> middle & 1 else each for each in needs]
    return needs


@cache
def _builds_on_twins(variant: Variant) -> bool:
    """Whether runs move freely, and only between cards that take just the same cards."""
    piles = [pile for pile in variant.piles if pile.role in ("tableau", "cell")]
    if not all(pile.runs and not pile.limited_runs for pile in piles):
        return False
    if len({pile.takes for pile in piles}) != 1:
        return False
    *on_cards, on_empty = piles[0].takes
    return not any(a & b for a, b in permutations([*set(on_cards), on_empty], 2))
