"""A variant at a glance, read from its declaration: what is dealt, and a few lines of rules."""

from django import template
from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize
from django.utils.text import capfirst, get_text_list

from games.engine.cards import RANK_NAMES, RANKS, SUITS
from games.engine.piles import DOWN, EITHER_WAY, FOUNDATION_SIZE, UP, Build, Piles
from games.engine.variant import Variant

register = template.Library()

_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_STEPS = {UP: "one higher", DOWN: "one lower", EITHER_WAY: "one higher or lower"}
_SUITS = {"any": "in any suit", "same": "in the same suit", "alternate": "in the other colour"}


@register.filter
def what_is_dealt(variant: Variant) -> str:
    pack = _counted(variant.decks, "deck")
    if variant.suits != SUITS:
        pack = f"the {_suits_of(variant)} of {pack}"
    piles = [_counted(sum(group.count for group in _groups(variant, "foundation")), "foundation")]
    piles += [
        _dealt_to(group) for group in variant.groups if group.role in ("cell", "reserve", "tableau")
    ]
    if variant.stock is not None:
        piles.append(f"{variant.piles[variant.stock].dealt} cards in the stock")
    return f"{capfirst(pack)}: {variant.cards} cards. There are {get_text_list(piles, 'and')}."


@register.filter
def short_rules(variant: Variant) -> list[str]:
    builds = " and ".join(
        f"{'up' if build.steps == UP else 'down'} from the {_name(_first_rank(group))}s"
        for group in _groups(variant, "foundation")
        if (build := group.builds)
    )
    in_suit = any(g.builds and g.builds.suits == "same" for g in _groups(variant, "foundation"))
    lines = [
        f"Get all {variant.cards} cards home, onto the foundations. "
        f"Those build {builds}, {'by suit' if in_suit else 'in any suit'}."
    ]
    if variant.suits != SUITS:
        lines.append(f"Only the {_suits_of(variant)} are in play.")
    for group in _groups(variant, "tableau"):
        lines += _column_lines(variant, group)
    if cells := sum(group.count for group in _groups(variant, "cell")):
        lines.append(f"Each of the {apnumber(cells)} cells holds any one card.")
    if _groups(variant, "reserve"):
        lines.append("The reserves take no cards, so play from their tops whenever you can.")
    if variant.stock is not None:
        turned = "a new card" if variant.draw == 1 else _counted(variant.draw, "new card")
        passes = "as often as you like" if variant.redeals else "only once"
        lines.append(f"Tap the stock for {turned}. You go through it {passes}.")
    return lines


def _suits_of(variant: Variant) -> str:
    return get_text_list([_SUIT_NAMES[suit] for suit in variant.suits], "and")


def _dealt_to(group: Piles) -> str:
    if group.role != "tableau":
        piles = _counted(group.count, group.role)
    else:
        piles = _counted(group.count, "column" if group.builds else "spot")
    sizes = group.dealt if isinstance(group.dealt, tuple) else (group.dealt,)
    if not max(sizes):
        return piles
    fewest = f"{apnumber(min(sizes))} to " if min(sizes) < max(sizes) else ""
    return f"{piles} of {fewest}{_counted(max(sizes), 'card')}"


def _column_lines(variant: Variant, group: Piles) -> list[str]:
    if group.builds is None:
        refills = ", and refills from the stock" if group.refills else ""
        return [f"Each spot holds one card{refills}."]
    lines = [f"A column takes {_next_card(group.builds)}."]
    if not group.starts:
        ends = sorted({_name(_last_rank(each)) for each in _groups(variant, "foundation")})
        last = " or ".join(ends)
        lines.append(f"An empty column stays empty. Save {_a(last)} to be your last card.")
    elif group.starts != RANKS:
        lines.append(f"An empty column takes only {_a(' or '.join(map(_name, group.starts)))}.")
    else:
        lines.append("An empty column takes any card.")
    if group.limited_runs:
        lines.append(
            "Cards in order move together: one more than there are empty cells, "
            "and twice as many for each other empty column."
        )
    elif group.runs:
        lines.append("Cards in order move together.")
    return lines


def _next_card(build: Build) -> str:
    wraps = "; King and Ace are neighbours" if build.wraps else ""
    return f"a card {_STEPS[build.steps]}, {_SUITS[build.suits]}{wraps}"


def _groups(variant: Variant, role: str) -> list[Piles]:
    return [group for group in variant.groups if group.role == role]


def _first_rank(foundation: Piles) -> str:
    return (foundation.starts or foundation.bases[0])[0]


def _last_rank(foundation: Piles) -> str:
    step = foundation.builds.steps[0] if foundation.builds else 0
    return RANKS[(RANKS.index(_first_rank(foundation)) + step * (FOUNDATION_SIZE - 1)) % len(RANKS)]


def _name(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def _a(ranks: str) -> str:
    return f"{'an' if ranks[0] in 'A8' else 'a'} {ranks}"


def _counted(count: int, noun: str) -> str:
    return f"{apnumber(count)} {noun}{pluralize(count)}"
