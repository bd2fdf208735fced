"""The sentence for every code: those of refusals, and the solver's reasons.

To add a refusal, raise it with a new code and give that a whole sentence here. Programs and stored
reviews rely on the codes, so a sentence may change but its code may not.
"""

from typing import Any, NamedTuple

from games.errors import Message, Refusal


class Plural(NamedTuple):
    """Chosen by the value named `count`."""

    one: str
    many: str


def word(said: Refusal | Message) -> str:
    """Only for what is leaving the server, as only there do we know who will read it."""
    sentence = SENTENCES[said.code]
    if isinstance(sentence, Plural):
        sentence = sentence.one if said.values["count"] == 1 else sentence.many
    inner = {name: word(value) for name, value in said.values.items() if isinstance(value, Message)}
    return sentence.format_map(said.values | inner)


def word_review(summary: dict[str, Any]) -> dict[str, Any]:
    """A review's summary as the API and the command give it."""
    reason = summary["reason"]
    return summary | {"reason": reason and word(Message(reason["code"], **reason["values"]))}


SENTENCES: dict[str, str | Plural] = {
    # Any request
    "invalid_field": "{field}: {problem}.",
    "invalid_input": "{problem}.",
    "unreadable_body": "The body is not readable: send one JSON object.",
    "body_too_large": "A request body is at most {most} bytes.",
    "request_cut_short": "The request was cut short.",
    "malformed_request": "The request was malformed.",
    "unknown_host": (
        "This site has not been given this address. If you run it, start it again with: {command} "
        "(or set SOLITAIRE_PUBLIC_URL to that address)."
    ),
    "csrf_failed": (
        "CSRF check failed. Send the csrftoken cookie's value in the X-CSRFToken header, from this"
        " site's own origin. GET /api/v1/me sets that cookie, and signing in changes it."
    ),
    "stale_form": (
        "Nothing was changed. Go back, reload and try again. This site needs its cookies."
    ),
    "no_permission": "You do not have permission to see this page.",
    "no_such_page": "There is no page here. Check that the link is whole.",
    "no_such_endpoint": "There is no endpoint {path}. /api/v1/docs lists them all.",
    "wrong_method": "This address takes {allowed}, not {method}.",
    # The server's own troubles
    "server_error": (
        "Something went wrong on the server. Your saved moves are safe. Try again in a moment."
    ),
    "socket_failed": "Something went wrong on the server.",
    "database_down": "The server cannot use its database. Try again in a moment.",
    "server_busy": "The server is busy. Try again in a moment.",
    "server_restarting": "The server is restarting.",
    "server_not_started": "The site could not start.",
    "answer_lost": "The answer was lost. Ask again.",
    "still_shuffling": "Still shuffling for a deal that can be solved. Try again in a moment.",
    "reviews_busy": "Many games are waiting for their reviews. Try again in a minute.",
    # Players and accounts
    "sign_in_needed": "Sign in first: POST /api/v1/guests.",
    "not_signed_in": "You are not signed in on this device.",
    "signed_out": "You have been signed out on this device.",
    "session_rekeyed": "This device has a new cookie. Connect again.",
    "banned": "You are banned from playing on this site.",
    "already_a_guest": (
        "You are already a guest, and a new one would lose that player's games for good. PATCH "
        "/api/v1/me changes your name."
    ),
    "already_signed_in": "You are signed in already. Send the request without X-New-Guest.",
    "no_such_player": "There is no player {player}.",
    "profile_deleted": "This player has deleted their profile.",
    "player_just_deleted": "That player has just been deleted.",
    "player_just_merged": "That player has just been joined with another. Try again.",
    "player_gone": "That player has just been merged or deleted. Reload the page.",
    "name_blank": "That name looks blank. Use at least one letter, digit or emoji.",
    "name_too_long": "That name is too long: {length} characters, and the most is {most}.",
    "name_too_complex": "That name has too many accents or joined symbols.",
    "name_of_a_bot": "That name belongs to a bot. Choose another.",
    "name_taken_away": "The site's operator has taken that name away. Choose another.",
    "username_length": "A username has {least} to {most} characters.",
    "username_characters": (
        "A username starts with a letter or digit, may also hold _ . @ + and -, and has no spaces."
    ),
    "username_taken": "That username is taken. If it is yours, sign in instead.",
    "already_has_username": "You already have a username.",
    "guest_has_no_password": "A guest has no password. Add one on the account page, or sign in.",
    "wrong_password": "That is not the password for that username.",
    "password_just_changed": "Your password has just been changed somewhere else.",
    "wrong_recovery_code": "That is not the recovery code for that username. Each code works once.",
    "recovery_code_just_used": "That recovery code has just been used.",
    "device_link_expired": (
        "This link has been used, or is more than 10 minutes old. On your other device, open "
        "Account and press “Continue on another device” for a new one."
    ),
    "device_not_signed_in": "Open this page on the device that you have been playing on.",
    "merge_into_banned": (
        "That player is banned, and the games that you have played here would be banned too. "
        "Nothing was changed. To sign in without them, use a private window."
    ),
    "merge_during_race": (
        "You are racing against that account, and nobody can race against themselves. Sign in when"
        " the race is over."
    ),
    "merge_interrupted": "One of the two players has just been changed. Try again.",
    "merge_exceeds_clubs": (
        "Together you would be in {total} clubs, and the most is {most}. Nothing was changed. "
        "Leave some clubs, then try again."
    ),
    "rivals_need_sign_in": "Sign in, or run a race, to see the people you have raced.",
    # The admin
    "operators_only": "The admin is for the site's operators. Sign out to sign in as one.",
    "not_an_id": "{text} is not an id: that has 1 to 18 digits.",
    "cannot_ban_yourself": "You cannot ban yourself.",
    "no_result_yet": "Game {attempt} has no result yet: it, or its race, is still on.",
    # Deals and games
    "no_such_variant": "Unknown variant {text}. The variants are {variants}.",
    "seed_length": "A deal code has 1 to {most} characters, not {length}.",
    "seed_characters": "A deal code cannot hold control characters.",
    "no_such_deal": "There is no deal {deal}.",
    "deal_secret": (
        "This deal is still secret. It opens when its race, challenge or solo game ends, or, for a"
        " daily, an hour after its date has ended everywhere."
    ),
    "deal_secret_to_watch": (
        "That deal is still secret. Its games can be watched once it has closed."
    ),
    "deal_secret_to_play": "That deal is still secret. It can be played once its game is over.",
    "no_known_solution": "This deal came from a chosen deal code, so no solution is known.",
    "no_such_game": "There is no game {attempt}.",
    "not_your_game": "That is someone else's game.",
    "game_needs_sign_in": "Only its own player can open a game, and you are not signed in.",
    "game_still_on": "That game is still being played.",
    "game_removed": "The site's operator has removed that game.",
    "game_paused": "The game is paused.",
    "game_over": "That game is over.",
    "unfinished_game": "You have an unfinished game of {variant}.",
    "no_help_allowed": "There is no hint, rescue or pause in a race, a daily or a challenge.",
    "moved_while_thinking": "You moved while we were thinking. Ask again.",
    "practice_only": "Only a practice game can ask that.",
    "practice_past_the_end": Plural(
        "That game has {count} move, so n is from 0 to {count}.",
        "That game has {count} moves, so n is from 0 to {count}.",
    ),
    "practice_already_solved": "The deal is solved by then. Pick an earlier move.",
    "practice_too_deep": "That position is over {most} moves deep. Pick an earlier move.",
    # Dailies and challenges
    "not_today": (
        "{day} is not today anywhere. The dailies from {oldest} to {newest} can be started now."
    ),
    "daily_not_out": "The daily of {day} is not out yet: that date has not begun anywhere.",
    "daily_not_dealt": "Nobody played the {variant} daily on {day}, so none was dealt.",
    "daily_over": "That daily is over, so it can no longer be started.",
    "challenge_over": "That challenge is over, so it can no longer be started.",
    "no_such_challenge": "There is no such challenge. Check that the link is whole.",
    "not_your_challenge": "Only whoever made a challenge can end it early.",
    # Rooms
    "no_such_room": "There is no room with the code {room}.",
    "no_such_series": "There is no series {series}.",
    "room_expired": "This room has expired, as nobody came for a day.",
    "room_just_expired": "This room has expired.",
    "room_full": "This room is full: it has {most} racers.",
    "room_locked": "The host has locked this room.",
    "room_members_only": "This room is for a club's members. Ask one of them for the club's link.",
    "removed_from_room": "The host has removed you from this room.",
    "host_only": "Only the host can do that.",
    "only_watching": "You are only watching. Join the room to race.",
    "race_already_on": "A race is already on.",
    "no_race_on": "No race is on.",
    "needs_two_racers": "A race needs two racers. Invite a friend, or add a bot.",
    "too_late_to_enter": "It is too late to join this race. You are in the next one.",
    "no_timer_to_hold": "The timer runs only between the rounds of a series.",
    "rounds_already_played": Plural(
        "{count} round has been played. To end the series now, choose {count}.",
        "{count} rounds have been played. To end the series now, choose {count}.",
    ),
    "time_limit_out_of_range": "minutes: A race's time limit is from 1 to {most}.",
    "no_more_bots": "A room has at most {most} bots of that strength.",
    "not_in_room": "That player is not in this room.",
    "not_in_race": "That player is not in this race.",
    "leave_room_instead": "You cannot remove yourself. Leave the room instead.",
    "cannot_remove_racer": "A racer cannot be removed until the race is over.",
    "cannot_remove_host": "That is the room's host. You only stand in while they are away.",
    "no_head_start_for_bots": "Only people get head starts.",
    "screen_needs_seat": "Only someone with a seat can show this room on a big screen.",
    "screen_only_watches": "A big screen only watches.",
    "no_such_screen": (
        "This link is mistyped, or it was ended. Anyone with a seat in the room can make a new one."
    ),
    "reacting_needs_seat": "Only those seated in the room can react.",
    "finish_before_watching": "Only a racer whose own race is over may watch the others.",
    "solve_before_watching": "Among strangers, only a racer who has solved the deal may watch.",
    # Clubs
    "no_such_club": "There is no such club. Check that the link is whole.",
    "club_just_deleted": "This club has just been deleted.",
    "club_members_only": "Only this club's members can see it.",
    "club_link_for_members": (
        "This link is only for the club's members. Ask one of them for a new link."
    ),
    "club_link_replaced": (
        "This link no longer lets you in. Ask whoever runs the club for a new one."
    ),
    "removed_from_club": "You were removed from this club. To join again, you need a new link.",
    "club_full": "This club is full: it has {most} members, which is the most.",
    "in_most_clubs": "You are in {most} clubs, which is the most. Leave one first.",
    "club_owner_only": "Only whoever runs the club can do that.",
    "not_in_club": "That player is not in the club.",
    "leave_club_instead": "You cannot remove yourself. Leave the club instead.",
    "keeping_group_needs_seat": "Only someone with a seat in that room can keep its group.",
    "series_still_on": "That series is still on. You can keep its group when it is over.",
    "room_has_club": "This room has a club. Ask one of its members for the link.",
    "night_changed": "That race night is over, or its time has changed. Reload the page.",
    "no_such_request": "Nobody is waiting with that number now.",
    "takeover_needs_member": "No other member has their name. Choose which member they are.",
    "takeover_during_race": "That member is in a race. Confirm this when the race is over.",
    "takeover_exceeds_clubs": "That browser is in {most} clubs, which is the most.",
    "takeover_is_final": (
        "This can no longer be undone. The member can ask again from the browser that they use."
    ),
    "no_weekly_time": "This club has no weekly time yet.",
    "not_a_month": "month: {text} is not a month. Write it like 2027-01.",
    "not_a_zone": "zone: {text} is not a time zone. Write it like Europe/London.",
    # Sockets
    "binary_frame": "Frames are JSON text, not binary.",
    "frame_too_large": "A frame has at most {most} characters.",
    "frame_needs_room": "A {frame} frame belongs on a room's socket.",
    "race_needs_room": "A race is played on its room's socket.",
    "not_playing_here": "Game {attempt} is not yours to play here.",
    # Moves that come at the wrong time
    "move_after_end": "This game is over.",
    "move_while_paused": "This game is paused.",
    "race_not_started": "The race has not started.",
    "time_up": "Time is up.",
    "move_out_of_order": "Out of order: the next move is number {n}.",
    "move_stale": "Stale: move {n} is already {move}.",
    "move_follows_reject": "It follows move {n}, which was rejected.",
    "move_limit": "A game has at most {most} moves.",
    "undo_not_allowed": "This race is played without undo or restart.",
    # Moves against the rules
    "move_not_text": 'A move is text, like "t3>u1".',
    "not_a_move": "{text} is not a move: write one like t3>u1, t1>t4x3, undo or restart.",
    "no_such_pile": "{variant} has no pile {pile}.",
    "run_length": "A run has 1 to {most} cards.",
    "already_solved": "The deal is already solved.",
    "nothing_to_undo": "There is no move to undo.",
    "pile_empty": "{pile} is empty.",
    "pile_full": "{pile} is full.",
    "pile_complete": "{pile} is complete.",
    "same_pile": "A card must move to another pile.",
    "stock_only_turns": "The stock only turns onto the waste.",
    "stock_takes_no_cards": "The stock takes no cards.",
    "stock_not_empty": "The stock is not empty yet.",
    "no_redeal": "There is only one pass through the stock.",
    "one_card_at_a_time": "Only one card can move there at a time.",
    "no_such_run": "{pile} has no face-up run of {cards} cards.",
    "no_room_for_run": "The empty cells and piles let only {most} of the {cards} cards move.",
    "cannot_go_on_card": "{card} cannot go on {top} in {pile}.",
    "cannot_start_pile": "{card} cannot go on the empty {pile}.",
    # Limits
    "too_many_questions": "Wait for the answers that you have already asked for.",
    "too_many_sockets": "Too many open connections: the limit is {most}.",
    "too_many_frames": "Over {most} frames are waiting.",
    "too_many_reactions": "That is too many reactions at once.",
    "too_much_at_once": "That was too much at once.",
    "too_much_sent": "You have sent too much at once. Wait a moment.",
    # Throttles, whose advice is one of the first two
    "wait_seconds": Plural("Try again in {count} second.", "Try again in {count} seconds."),
    "wait_minutes": Plural("Try again in {count} minute.", "Try again in {count} minutes."),
    "too_many_guests_from_address": (
        "Too many new players from this address: the limit is {most} per 10 minutes. {advice}"
    ),
    "too_many_rooms": "Too many new rooms: the limit is {most} per 10 minutes. {advice}",
    "too_many_rooms_from_address": (
        "Too many new rooms from this address: the limit is {most} per 10 minutes. {advice}"
    ),
    "too_many_games": "Too many new games: the limit is {most} per minute. {advice}",
    "too_many_games_from_address": (
        "Too many new games from this address: the limit is {most} per minute. {advice}"
    ),
    "too_many_hints": "Too many hints: the limit is {most} per minute. {advice}",
    "too_many_hints_from_address": (
        "Too many hints from this address: the limit is {most} per minute. {advice}"
    ),
    "too_many_reviews": "Too many new reviews: the limit is {most} per 10 minutes. {advice}",
    "too_many_reviews_from_address": (
        "Too many new reviews from this address: the limit is {most} per 10 minutes. {advice}"
    ),
    "too_many_renames": "Too many changes of name: the limit is {most} per minute. {advice}",
    "too_many_screens": "Too many big screen links: the limit is {most} per minute. {advice}",
    "too_many_room_codes": "Too many wrong room codes: the limit is {most} per minute. {advice}",
    "too_many_room_codes_from_address": (
        "Too many wrong room codes from this address: the limit is {most} per minute. {advice}"
    ),
    "too_many_connections_from_address": (
        "Too many connections from this address: the limit is {most} per minute. {advice}"
    ),
    "too_many_seats": "Too many seats taken: the limit is {most} per minute. {advice}",
    "too_many_challenges": "Too many new challenges: the limit is {most} per 10 minutes. {advice}",
    "too_many_clubs": "Too many new clubs: the limit is {most} per hour. {advice}",
    "too_many_takeovers": "You have asked too often: the limit is {most} per hour. {advice}",
    "too_many_takeovers_from_address": (
        "This address has asked too often: the limit is {most} per hour. {advice}"
    ),
    "too_many_club_changes": "Too many changes to clubs: the limit is {most} per minute. {advice}",
    "too_many_downloads": "Too many downloads: the limit is {most} per minute. {advice}",
    "too_many_passwords_from_address": (
        "Too many passwords from this address: the limit is {most} per minute. {advice}"
    ),
    "too_many_wrong_passwords_from_address": (
        "Too many wrong passwords for this username from here: the limit is {most} per 10 minutes."
        " {advice}"
    ),
    "too_many_wrong_passwords": (
        "Too many wrong passwords for this username: the limit is {most} per 10 minutes. {advice}"
    ),
    "too_many_recovery_codes": (
        "Too many wrong recovery codes for this username: the limit is {most} per 10 minutes. "
        "{advice}"
    ),
    # Why a game is lost
    "no_king_to_end": "The last card has to be a King, and none is left at the bottom of a pile.",
    "no_ace_or_king_to_end": (
        "The last card has to be an Ace or a King, and none is left at the bottom of a pile."
    ),
    "no_card_to_end": "No card that could go home last is left at the bottom of a pile.",
    "column_closed": "That emptied a column, and an empty column never takes a card again.",
    "waste_covered": "That covered a card on the waste that you could still have played.",
    "last_space_filled": "That filled your last empty space.",
    "cards_left_over": "Whatever you play, cards will be left over.",
    "nothing_turns_up": "Whatever you play, no more cards will turn up.",
    # Hints
    "hint_solved": "The deal is solved.",
    "hint_lost": "This game can no longer be solved. {why}",
    "hint_none": "We found no move that helps, though there may be one.",
    "hint_turn_stock": "Turn the stock for another card.",
    "hint_redeal": "Turn the waste over to go through it again.",
    "hint_turns_card": "This turns up a new card.",
    "hint_banks_card": "This takes a card home.",
    "hint_leads_to_solving": "This starts a way to solve the deal.",
    "hint_leads_to_card": Plural(
        "This leads to a new card in {count} move.", "This leads to a new card in {count} moves."
    ),
    "hint_leads_to_banking": "This helps to get another card home.",
    "hint_before_stock": "This is worth doing before you turn the stock.",
}
