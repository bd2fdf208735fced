"""Why a request, a frame or a move was refused."""

from django.utils.translation import gettext_noop as _

from games.locales import Plural

REFUSALS: dict[str, str | Plural] = {
    # Any request
    "invalid_field": _("%(field)s: That value is not allowed."),
    "invalid_input": _("That input is not allowed."),
    "unreadable_body": _("The body is not readable: send one JSON object."),
    "body_too_large": _("A request body is at most %(most)s bytes."),
    "request_cut_short": _("The request was cut short."),
    "malformed_request": _("The request was malformed."),
    "unknown_host": _(
        "This site has not been given this address. If you run it, start it "
        "again with: %(command)s "
        "(or set SOLITAIRE_PUBLIC_URL to that address)."
    ),
    "csrf_failed": _(
        "CSRF check failed. Send the csrftoken cookie's value in the X-CSRFToken header, from this"
        " site's own origin. GET /api/v1/me sets that cookie, and signing in changes it."
    ),
    "stale_form": _(
        "Nothing was changed. Go back, reload and try again. This site needs its cookies."
    ),
    "no_permission": _("You do not have permission to see this page."),
    "no_such_page": _("There is no page here. Check that the link is whole."),
    "no_such_endpoint": _("There is no endpoint %(path)s. /api/v1/docs lists them all."),
    "wrong_method": _("This address takes %(allowed)s, not %(method)s."),
    # The server's own troubles
    "server_error": _(
        "Something went wrong on the server. Your saved moves are safe. Try again in a moment."
    ),
    "socket_failed": _("Something went wrong on the server."),
    "database_down": _("The server cannot use its database. Try again in a moment."),
    "server_busy": _("The server is busy. Try again in a moment."),
    "server_restarting": _("The server is restarting."),
    "server_not_started": _("The site could not start."),
    "answer_lost": _("The answer was lost. Ask again."),
    "still_shuffling": _("Still shuffling for a deal that can be solved. Try again in a moment."),
    "reviews_busy": _("Many games are waiting for their reviews. Try again in a minute."),
    # Players and accounts
    "sign_in_needed": _("Sign in first: POST /api/v1/guests."),
    "not_signed_in": _("You are not signed in on this device."),
    "signed_out": _("You have been signed out on this device."),
    "session_rekeyed": _("This device has a new cookie. Connect again."),
    "banned": _("You are banned from playing on this site."),
    "already_a_guest": _(
        "You are already a guest, and a new one would lose that player's games for good. PATCH "
        "/api/v1/me changes your name."
    ),
    "already_signed_in": _("You are signed in already. Send the request without X-New-Guest."),
    "no_such_language": _("This site has only these languages: %(languages)s."),
    "no_such_player": _("There is no player %(player)s."),
    "profile_deleted": _("This player has deleted their profile."),
    "player_just_deleted": _("That player has just been deleted."),
    "player_just_merged": _("That player has just been joined with another. Try again."),
    "player_gone": _("That player has just been merged or deleted. Reload the page."),
    "name_blank": _("That name looks blank. Use at least one letter, digit or emoji."),
    "name_too_long": _("That name is too long: %(length)s characters, and the most is %(most)s."),
    "name_too_complex": _("That name has too many accents or joined symbols."),
    "name_of_a_bot": _("That name belongs to a bot. Choose another."),
    "name_taken_away": _("The site's operator has taken that name away. Choose another."),
    "username_length": _("A username has %(least)s to %(most)s characters."),
    "username_characters": _(
        "A username starts with a letter or digit, may also hold _ . @ + and -, and has no spaces."
    ),
    "username_taken": _("That username is taken. If it is yours, sign in instead."),
    "already_has_username": _("You already have a username."),
    "guest_has_no_password": _("A guest has no password. Add one on the account page, or sign in."),
    "wrong_password": _("That is not the password for that username."),
    "password_just_changed": _("Your password has just been changed somewhere else."),
    "wrong_recovery_code": _(
        "That is not the recovery code for that username. Each code works once."
    ),
    "recovery_code_just_used": _("That recovery code has just been used."),
    "device_link_expired": _(
        "This link has been used, or is more than 10 minutes old. On your other device, open "
        "Account and press “Continue on another device” for a new one."
    ),
    "device_not_signed_in": _("Open this page on the device that you have been playing on."),
    "merge_into_banned": _(
        "That player is banned, and the games that you have played here would be banned too. "
        "Nothing was changed. To sign in without them, use a private window."
    ),
    "merge_during_race": _(
        "You are racing against that account, and nobody can race against themselves. Sign in when"
        " the race is over."
    ),
    "merge_interrupted": _("One of the two players has just been changed. Try again."),
    "merge_exceeds_clubs": _(
        "Together you would be in %(total)s clubs, and the most is %(most)s. Nothing was changed. "
        "Leave some clubs, then try again."
    ),
    "rivals_need_sign_in": _("Sign in, or run a race, to see the people you have raced."),
    # The admin
    "operators_only": _("The admin is for the site's operators. Sign out to sign in as one."),
    "not_an_id": _("%(text)s is not an id: that has 1 to 18 digits."),
    "cannot_ban_yourself": _("You cannot ban yourself."),
    "no_result_yet": _("Game %(attempt)s has no result yet: it, or its race, is still on."),
    # Deals and games
    "no_such_variant": _("Unknown variant %(text)s. The variants are %(variants)s."),
    "seed_length": _("A deal code has 1 to %(most)s characters, not %(length)s."),
    "seed_characters": _("A deal code cannot hold control characters."),
    "no_such_deal": _("There is no deal %(deal)s."),
    "deal_secret": _(
        "This deal is still secret. It opens when its race, challenge or solo game ends, or, for a"
        " daily, an hour after its date has ended everywhere."
    ),
    "deal_secret_to_watch": _(
        "That deal is still secret. Its games can be watched once it has closed."
    ),
    "deal_secret_to_play": _("That deal is still secret. It can be played once its game is over."),
    "no_known_solution": _("This deal came from a chosen deal code, so no solution is known."),
    "no_such_game": _("There is no game %(attempt)s."),
    "not_your_game": _("That is someone else's game."),
    "game_needs_sign_in": _("Only its own player can open a game, and you are not signed in."),
    "game_still_on": _("That game is still being played."),
    "game_removed": _("The site's operator has removed that game."),
    "game_paused": _("The game is paused."),
    "game_over": _("That game is over."),
    "unfinished_game": _("You have an unfinished game of %(variant)s."),
    "no_help_allowed": _("There is no hint, rescue or pause in a race, a daily or a challenge."),
    "moved_while_thinking": _("You moved while we were thinking. Ask again."),
    "practice_only": _("Only a practice game can ask that."),
    "practice_past_the_end": Plural(
        "That game has %(count)s move, so n is from 0 to %(count)s.",
        "That game has %(count)s moves, so n is from 0 to %(count)s.",
    ),
    "practice_already_solved": _("The deal is solved by then. Pick an earlier move."),
    "practice_too_deep": _("That position is over %(most)s moves deep. Pick an earlier move."),
    # Dailies and challenges
    "not_today": _(
        "%(day)s is not today anywhere. The dailies from %(oldest)s to "
        "%(newest)s can be started now."
    ),
    "daily_not_out": _("The daily of %(day)s is not out yet: that date has not begun anywhere."),
    "daily_not_dealt": _("Nobody played the %(variant)s daily on %(day)s, so none was dealt."),
    "daily_over": _("That daily is over, so it can no longer be started."),
    "challenge_over": _("That challenge is over, so it can no longer be started."),
    "no_such_challenge": _("There is no such challenge. Check that the link is whole."),
    "not_your_challenge": _("Only whoever made a challenge can end it early."),
    # Rooms
    "no_such_room": _("There is no room with the code %(room)s."),
    "no_such_series": _("There is no series %(series)s."),
    "room_expired": _("This room has expired, as nobody came for a day."),
    "room_just_expired": _("This room has expired."),
    "room_full": _("This room is full: it has %(most)s racers."),
    "room_locked": _("The host has locked this room."),
    "room_members_only": _(
        "This room is for a club's members. Ask one of them for the club's link."
    ),
    "removed_from_room": _("The host has removed you from this room."),
    "host_only": _("Only the host can do that."),
    "only_watching": _("You are only watching. Join the room to race."),
    "race_already_on": _("A race is already on."),
    "no_race_on": _("No race is on."),
    "needs_two_racers": _("A race needs two racers. Invite a friend, or add a bot."),
    "too_late_to_enter": _("It is too late to join this race. You are in the next one."),
    "no_timer_to_hold": _("The timer runs only between the rounds of a series."),
    "rounds_already_played": Plural(
        "%(count)s round has been played. To end the series now, choose %(count)s.",
        "%(count)s rounds have been played. To end the series now, choose %(count)s.",
    ),
    "time_limit_out_of_range": _("minutes: A race's time limit is from 1 to %(most)s."),
    "no_more_bots": _("A room has at most %(most)s bots of that strength."),
    "not_in_room": _("That player is not in this room."),
    "not_in_race": _("That player is not in this race."),
    "leave_room_instead": _("You cannot remove yourself. Leave the room instead."),
    "cannot_remove_racer": _("A racer cannot be removed until the race is over."),
    "cannot_remove_host": _("That is the room's host. You only stand in while they are away."),
    "no_head_start_for_bots": _("Only people get head starts."),
    "screen_needs_seat": _("Only someone with a seat can show this room on a big screen."),
    "screen_only_watches": _("A big screen only watches."),
    "no_such_screen": _(
        "This link is mistyped, or it was ended. Anyone with a seat in the room can make a new one."
    ),
    "reacting_needs_seat": _("Only those seated in the room can react."),
    "finish_before_watching": _("Only a racer whose own race is over may watch the others."),
    "solve_before_watching": _("Among strangers, only a racer who has solved the deal may watch."),
    # Clubs
    "no_such_club": _("There is no such club. Check that the link is whole."),
    "club_just_deleted": _("This club has just been deleted."),
    "club_members_only": _("Only this club's members can see it."),
    "club_link_for_members": _(
        "This link is only for the club's members. Ask one of them for a new link."
    ),
    "club_link_replaced": _(
        "This link no longer lets you in. Ask whoever runs the club for a new one."
    ),
    "removed_from_club": _("You were removed from this club. To join again, you need a new link."),
    "club_full": _("This club is full: it has %(most)s members, which is the most."),
    "in_most_clubs": _("You are in %(most)s clubs, which is the most. Leave one first."),
    "club_owner_only": _("Only whoever runs the club can do that."),
    "not_in_club": _("That player is not in the club."),
    "leave_club_instead": _("You cannot remove yourself. Leave the club instead."),
    "keeping_group_needs_seat": _("Only someone with a seat in that room can keep its group."),
    "series_still_on": _("That series is still on. You can keep its group when it is over."),
    "room_has_club": _("This room has a club. Ask one of its members for the link."),
    "night_changed": _("That race night is over, or its time has changed. Reload the page."),
    "no_such_request": _("Nobody is waiting with that number now."),
    "takeover_needs_member": _("No other member has their name. Choose which member they are."),
    "takeover_during_race": _("That member is in a race. Confirm this when the race is over."),
    "takeover_exceeds_clubs": _("That browser is in %(most)s clubs, which is the most."),
    "takeover_is_final": _(
        "This can no longer be undone. The member can ask again from the browser that they use."
    ),
    "no_weekly_time": _("This club has no weekly time yet."),
    "not_a_month": _("month: %(text)s is not a month. Write it like 2027-01."),
    "not_a_zone": _("zone: %(text)s is not a time zone. Write it like Europe/London."),
    # Sockets
    "binary_frame": _("Frames are JSON text, not binary."),
    "frame_too_large": _("A frame has at most %(most)s characters."),
    "frame_needs_room": _("A %(frame)s frame belongs on a room's socket."),
    "race_needs_room": _("A race is played on its room's socket."),
    "not_playing_here": _("Game %(attempt)s is not yours to play here."),
    # Moves that come at the wrong time
    "move_after_end": _("This game is over."),
    "move_while_paused": _("This game is paused."),
    "race_not_started": _("The race has not started."),
    "time_up": _("Time is up."),
    "move_out_of_order": _("Out of order: the next move is number %(n)s."),
    "move_stale": _("Stale: move %(n)s is already %(move)s."),
    "move_follows_reject": _("It follows move %(n)s, which was rejected."),
    "move_limit": _("A game has at most %(most)s moves."),
    "undo_not_allowed": _("This race is played without undo or restart."),
    # Moves against the rules
    "move_not_text": _('A move is text, like "t3>u1".'),
    "not_a_move": _("%(text)s is not a move: write one like t3>u1, t1>t4x3, undo or restart."),
    "no_such_pile": _("%(variant)s has no pile %(pile)s."),
    "run_length": _("A run has 1 to %(most)s cards."),
    "already_solved": _("The deal is already solved."),
    "nothing_to_undo": _("There is no move to undo."),
    "pile_empty": _("%(pile)s is empty."),
    "pile_full": _("%(pile)s is full."),
    "pile_complete": _("%(pile)s is complete."),
    "same_pile": _("A card must move to another pile."),
    "stock_only_turns": _("The stock only turns onto the waste."),
    "stock_takes_no_cards": _("The stock takes no cards."),
    "stock_not_empty": _("The stock is not empty yet."),
    "no_redeal": _("There is only one pass through the stock."),
    "one_card_at_a_time": _("Only one card can move there at a time."),
    "no_such_run": _("%(pile)s has no face-up run of %(cards)s cards."),
    "no_room_for_run": _(
        "The empty cells and piles let only %(most)s of the %(cards)s cards move."
    ),
    "cannot_go_on_card": _("%(card)s cannot go on %(top)s in %(pile)s."),
    "cannot_start_pile": _("%(card)s cannot go on the empty %(pile)s."),
    # Limits
    "too_many_questions": _("Wait for the answers that you have already asked for."),
    "too_many_sockets": _("Too many open connections: the limit is %(most)s."),
    "too_many_frames": _("Over %(most)s frames are waiting."),
    "too_many_reactions": _("That is too many reactions at once."),
    "too_much_at_once": _("That was too much at once."),
    "too_much_sent": _("You have sent too much at once. Wait a moment."),
    # Throttles, whose advice is one of the first two
    "wait_seconds": Plural("Try again in %(count)s second.", "Try again in %(count)s seconds."),
    "wait_minutes": Plural("Try again in %(count)s minute.", "Try again in %(count)s minutes."),
    "too_many_guests_from_address": _(
        "Too many new players from this address: the limit is %(most)s per 10 minutes. %(advice)s"
    ),
    "too_many_rooms": _("Too many new rooms: the limit is %(most)s per 10 minutes. %(advice)s"),
    "too_many_rooms_from_address": _(
        "Too many new rooms from this address: the limit is %(most)s per 10 minutes. %(advice)s"
    ),
    "too_many_games": _("Too many new games: the limit is %(most)s per minute. %(advice)s"),
    "too_many_games_from_address": _(
        "Too many new games from this address: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_hints": _("Too many hints: the limit is %(most)s per minute. %(advice)s"),
    "too_many_hints_from_address": _(
        "Too many hints from this address: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_reviews": _("Too many new reviews: the limit is %(most)s per 10 minutes. %(advice)s"),
    "too_many_reviews_from_address": _(
        "Too many new reviews from this address: the limit is %(most)s per 10 minutes. %(advice)s"
    ),
    "too_many_languages": _(
        "Too many changes of language: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_renames": _("Too many changes of name: the limit is %(most)s per minute. %(advice)s"),
    "too_many_screens": _(
        "Too many big screen links: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_room_codes": _(
        "Too many wrong room codes: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_room_codes_from_address": _(
        "Too many wrong room codes from this address: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_connections_from_address": _(
        "Too many connections from this address: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_seats": _("Too many seats taken: the limit is %(most)s per minute. %(advice)s"),
    "too_many_challenges": _(
        "Too many new challenges: the limit is %(most)s per 10 minutes. %(advice)s"
    ),
    "too_many_clubs": _("Too many new clubs: the limit is %(most)s per hour. %(advice)s"),
    "too_many_takeovers": _("You have asked too often: the limit is %(most)s per hour. %(advice)s"),
    "too_many_takeovers_from_address": _(
        "This address has asked too often: the limit is %(most)s per hour. %(advice)s"
    ),
    "too_many_club_changes": _(
        "Too many changes to clubs: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_downloads": _("Too many downloads: the limit is %(most)s per minute. %(advice)s"),
    "too_many_passwords_from_address": _(
        "Too many passwords from this address: the limit is %(most)s per minute. %(advice)s"
    ),
    "too_many_wrong_passwords_from_address": _(
        "Too many wrong passwords for this username from here: the limit is "
        "%(most)s per 10 minutes."
        " %(advice)s"
    ),
    "too_many_wrong_passwords": _(
        "Too many wrong passwords for this username: the limit is %(most)s per "
        "10 minutes. %(advice)s"
    ),
    "too_many_recovery_codes": _(
        "Too many wrong recovery codes for this username: the limit is %(most)s per 10 minutes. "
        "%(advice)s"
    ),
}
