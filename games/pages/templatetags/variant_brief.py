"""A variant at a glance, read from its declaration: what is dealt, and a few lines of rules."""

from django import template
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.cards import RANKS, SUIT_SYMBOLS, SUITS
from games.engine.piles import DOWN, EITHER_WAY, FOUNDATION_SIZE, UP, Build, Piles
from games.engine.variant import Variant
from games.locales import listed, sentences, with_commas

register = template.Library()


@register.filter
def what_is_dealt(variant: Variant) -> str:
    pack = ngettext(
        "The %(cards)s cards come from %(count)s deck.",
        "The %(cards)s cards come from %(count)s decks.",
        variant.decks,
    ) % {"cards": variant.cards, "count": variant.decks}
    piles = [
        _piles_label(group)
        for group in variant.groups
        if group.role in ("cell", "reserve", "tableau")
    ]
    if variant.stock is not None:
        count = variant.piles[variant.stock].dealt
        stock = ngettext("%(count)s card in the stock", "%(count)s cards in the stock", count)
        piles.append(stock % {"count": count})
    # Translators: The piles are a list such as "4 cells and 8 columns of 6 cards".
    table = _("On the table: %(piles)s.") % {"piles": listed(piles)}
    return sentences([pack, *_suit_lines(variant), table])


@register.filter
def short_rules(variant: Variant) -> list[str]:
    foundations = _groups(variant, "foundation")
    in_suit = any(group.builds and group.builds.suits == "same" for group in foundations)
    goal = [
        _("Get all %(cards)s cards home, onto the foundations.") % {"cards": variant.cards},
        *map(_foundation_line, foundations),
        _("Each foundation takes one suit.") if in_suit else _("The suit does not matter."),
    ]
    lines = [sentences(goal), *_suit_lines(variant)]
    for group in _groups(variant, "tableau"):
        lines += _column_lines(variant, group)
    if _groups(variant, "cell"):
        lines.append(_("Each cell holds any one card."))
    if _groups(variant, "reserve"):
        lines.append(_("A reserve takes no cards. Play its top card whenever you can."))
    if variant.stock is not None:
        lines.append(_stock_line(variant))
    return lines


def _suit_lines(variant: Variant) -> list[str]:
    if variant.suits == SUITS:
        return []
    suits = [SUIT_SYMBOLS[SUITS.index(suit)] for suit in variant.suits]
    return [_("Only these suits are used: %(suits)s.") % {"suits": listed(suits)}]


def _piles_label(group: Piles) -> str:
    count = group.count
    sizes = group.dealt if isinstance(group.dealt, tuple) else (group.dealt,)
    if group.role == "cell":
        label = ngettext("%(count)s cell", "%(count)s cells", count)
    elif group.role == "reserve":
        label = ngettext(
            "%(count)s reserve of %(size)s cards", "%(count)s reserves of %(size)s cards", count
        )
    elif group.builds is None:
        # Translators: A spot is a place on the table that holds a single card.
        label = ngettext("%(count)s spot", "%(count)s spots", count)
    elif max(sizes) > 1:
        label = ngettext(
            "%(count)s column of %(size)s cards", "%(count)s columns of %(size)s cards", count
        )
    else:
        label = ngettext("%(count)s column", "%(count)s columns", count)
    size = f"{min(sizes)}–{max(sizes)}" if min(sizes) < max(sizes) else max(sizes)
    return label % {"count": count, "size": size}


def _foundation_line(group: Piles) -> str:
    count = group.count
    if group.builds and group.builds.steps == UP:
        # Translators: The ranks are such as "A, 2 … Q, K".
        line = ngettext(
            "%(count)s foundation builds up: %(ranks)s.",
            "%(count)s foundations build up: %(ranks)s.",
            count,
        )
    else:
        line = ngettext(
            "%(count)s foundation builds down: %(ranks)s.",
            "%(count)s foundations build down: %(ranks)s.",
            count,
        )
    faces = [rank.replace("T", "10") for rank in _ranks_in_order(group)]
    return line % {"count": count, "ranks": f"{with_commas(faces[:2])} … {with_commas(faces[-2:])}"}


def _column_lines(variant: Variant, group: Piles) -> list[str]:
    if group.builds is None:
        refills = [_("An empty spot gets a card from the stock.")] if group.refills else []
        return [sentences([_("Each spot holds one card."), *refills])]
    lines = [_building_line(group.builds), _empty_column_line(variant, group)]
    if group.limited_runs:
        lines.append(
            _(
                "Cards in order move together. You can move one card more than there are empty "
                "cells. Each other empty column doubles that number."
            )
        )
    elif group.runs:
        lines.append(_("Cards in order move together."))
    return lines


def _building_line(build: Build) -> str:
    steps = {
        UP: _("A column takes a card that is one higher."),
        DOWN: _("A column takes a card that is one lower."),
        EITHER_WAY: _("A column takes a card that is one higher or one lower."),
    }
    suits = {
        "any": _("The suit does not matter."),
        "same": _("The suit must be the same."),
        "alternate": _("Red goes on black, and black goes on red."),
    }
    # Translators: The order of the ranks is a circle, so that the Ace follows the King.
    wraps = [_("King and Ace are neighbours.")] if build.wraps else []
    return sentences([steps[build.steps], suits[build.suits], *wraps])


def _empty_column_line(variant: Variant, group: Piles) -> str:
    if group.starts == RANKS:
        return _("An empty column takes any card.")
    if group.starts:
        # Translators: The ranks are such as "King".
        return _("An empty column takes only this card: %(ranks)s.") % {
            "ranks": _one_of(group.starts)
        }
    ends = "".join(_ranks_in_order(each)[-1] for each in _groups(variant, "foundation"))
    # Translators: The ranks are such as "Ace or King".
    advice = _("Save this card for your last move: %(ranks)s.") % {"ranks": _one_of(ends)}
    return sentences([_("An empty column stays empty."), advice])


def _stock_line(variant: Variant) -> str:
    draw = ngettext(
        "Tap the stock to draw %(count)s card.",
        "Tap the stock to draw %(count)s cards.",
        variant.draw,
    ) % {"count": variant.draw}
    if variant.redeals:
        return sentences([draw, _("You can go through the stock as often as you like.")])
    return sentences([draw, _("You can go through the stock only once.")])


def _groups(variant: Variant, role: str) -> list[Piles]:
    return [group for group in variant.groups if group.role == role]


def _ranks_in_order(foundation: Piles) -> list[str]:
    first = RANKS.index((foundation.starts or foundation.bases[0])[0])
    step = foundation.builds.steps[0] if foundation.builds else 0
    return [RANKS[(first + step * index) % len(RANKS)] for index in range(FOUNDATION_SIZE)]


def _one_of(ranks: str) -> str:
    names = {
        "A": pgettext("card", "Ace"),
        "T": "10",
        "J": pgettext("card", "Jack"),
        "Q": pgettext("card", "Queen"),
        "K": pgettext("card", "King"),
    }
    return get_text_list(sorted({names.get(rank, rank) for rank in ranks}), _("or"))
