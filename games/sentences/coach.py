"""What hints and reviews say."""

from django.utils.translation import gettext_noop as _

from games.locales import Plural

COACH: dict[str, str | Plural] = {
    # Why a game is lost
    "no_king_to_end": _(
        "The last card has to be a King, and none is left at the bottom of a pile."
    ),
    "no_ace_or_king_to_end": _(
        "The last card has to be an Ace or a King, and none is left at the bottom of a pile."
    ),
    "no_card_to_end": _("No card that could go home last is left at the bottom of a pile."),
    "column_closed": _("That emptied a column, and an empty column never takes a card again."),
    "waste_covered": _("That covered a card on the waste that you could still have played."),
    "waste_card_covered": _(
        "That move covered %(card)s on the waste. The solution plays it before the next card, as"
        " you can go through the stock only once."
    ),
    "last_space_filled": _("That filled your last empty space."),
    "clash_stock": Plural(
        "The solution makes %(count)s more move before it turns the stock.",
        "The solution makes %(count)s more moves before it turns the stock.",
    ),
    "clash_too_soon": _("The solution keeps %(card)s for later."),
    "clash_card_needed": _("The solution needs %(card)s in another place."),
    "clash_covered": _("That move covered %(card)s, which the solution needs to move."),
    "clash_place_taken": _("The solution keeps that place for %(card)s."),
    # Translators: The game has two cards that look alike.
    "clash_twin": _("The solution keeps that place for the other %(card)s."),
    "clash_holder_gone": _("The solution leaves %(top)s there, to put %(card)s on it."),
    "advice_prepare": _("Before you turn a card, make as many places for it as you can."),
    "advice_wait": _("When a move gains nothing yet, let it wait."),
    "advice_two_places": _("Before you move a card, look for a better use for it."),
    "advice_cover": _("Before you cover a card, check whether it should move."),
    "advice_place": _("Before you fill a place, ask which card needs it most."),
    "advice_holder": _("Before you move a card, ask what could go on it."),
    "cards_left_over": _("Whatever you play, cards will be left over."),
    "nothing_turns_up": _("Whatever you play, no more cards will turn up."),
    # A plan's moves, what each gains, and what they are after
    # Translators: Two whole sentences, one after the other.
    "aim_and_gain": _("%(aim)s %(gain)s"),
    "step_home": _("Send %(card)s home."),
    "step_onto": _("Move %(card)s onto %(top)s."),
    "step_to_cell": _("Move %(card)s to an empty cell."),
    "step_to_column": _("Move %(card)s to an empty column."),
    "step_borrow": _("Take %(card)s back from home."),
    "step_pass": _("Pass %(card)s to another foundation."),
    "step_draw": _("Turn the stock."),
    "step_redeal": _("Turn the waste over."),
    "goal_home": _("Goal: send %(card)s home."),
    "goal_home_and_more": Plural(
        "Goal: send %(card)s home, and %(count)s more card after it.",
        "Goal: send %(card)s home, and %(count)s more cards after it.",
    ),
    "goal_turn_up": _("Goal: turn up the card under %(card)s."),
    "goal_in_waste": _("Goal: reach %(card)s, which is covered in the waste."),
    "goal_in_stock": _("Goal: reach %(card)s, which is still in the stock."),
    "goal_move": _("Goal: move %(card)s."),
    "gain_place": _("That makes a place for %(card)s."),
    "gain_before_covered": _("Move it now, because %(card)s will cover it next."),
    "gain_place_at_home": _("That makes a place at home for %(card)s."),
    "gain_turns_up": Plural(
        "That turns up a card in a column with %(count)s face-down card.",
        "That turns up a card in a column with %(count)s face-down cards.",
    ),
    "gain_turns_up_last": _("That turns up the last face-down card of its column."),
    "gain_nearer": Plural(
        "That leaves %(count)s card on this column's face-down cards.",
        "That leaves %(count)s cards on this column's face-down cards.",
    ),
    "gain_followers": Plural(
        "Then you can send %(count)s more card home, starting with %(card)s.",
        "Then you can send %(count)s more cards home, starting with %(card)s.",
    ),
    "gain_safe": _("A card is safe to send home when no other card needs to go on it."),
    "gain_choice": _("Each card that you uncover gives you more to choose from."),
    "gain_completes": _("That completes a foundation."),
    "gain_refill": _("Its spot gets a new card, and the waste does not grow."),
    "gain_cell": _("That empties a cell."),
    "gain_column": _("That empties a column."),
    "gain_cell_for": _("That empties a cell for %(card)s."),
    "gain_column_for": _("That empties a column for %(card)s."),
    "gain_reserve": Plural(
        "That leaves this reserve with %(count)s card to free.",
        "That leaves this reserve with %(count)s cards to free.",
    ),
    "gain_not_buried": _("Do it before the next card from the stock covers it."),
    "gain_uncovers": _("That uncovers %(card)s."),
    "gain_uncovers_place": _("That uncovers %(top)s, which can take %(card)s."),
    "gain_digs_for_place": _("That helps to uncover %(top)s, so that %(card)s can go on it."),
    "gain_digs": _("That helps to uncover %(card)s, so that it can go home."),
    "gain_uncovers_for_home": _("That uncovers %(card)s, which can go home."),
    # Translators: "cards" is a list such as "4, 9♥, J".
    "gain_opens_home": _("Then there is a place at home for: %(cards)s."),
    "gain_opens_column": _("Then there is a place in a column for: %(cards)s."),
    "keep_for_last": _("Keep %(card)s to be your last card."),
    "draw_none_turns_up": _("No move turns up a card yet."),
    "draw_none_goes_home": _("No card can go home yet."),
    "draw_card_waits": _("%(card)s can wait, because the next card will not cover it."),
    "draw_for_home": _("Watch for cards that can go home: %(cards)s."),
    "draw_for_plan": _("Watch for %(card)s. This plan needs it."),
    "draw_for_place": _("Watch for a card to put %(card)s on: %(cards)s."),
    # Hints
    "hint_solved": _("The deal is solved."),
    "hint_lost": _("This game can no longer be solved. %(why)s"),
    "hint_none": _("We found no move that helps, though there may be one."),
}
