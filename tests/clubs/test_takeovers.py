"""A member's new browser takes over their membership."""

import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.clubs import takeover_requests
from games.races import actions
from games.races.options import RoomOptions
from games.races.seating import join_room, mark_connected
from games.reports.series import report_series
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of, device_in, page, play_daily, post, utc
from tests.support.games import begin_race
from tests.support.results import finish, guests

pytestmark = pytest.mark.usefixtures("db", "clock")


def ask(player, club):
    return post(player, f"{club.members_path}/takeovers").json()["number"]


def take_over(club, former, newcomer):
    number = ask(newcomer, club)
    answer = act(club.leader, club, "takeovers/confirm", number=number, player=former.pk)
    assert answer.status_code == 200, answer.text
    return number


def undo(player, club, number):
    return act(player, club, "takeovers/undo", number=number).status_code


def requests(club):
    answer = device_of(club.leader).get(f"/api/v1{club.get_absolute_url()}/takeovers")
    return [(each["player"], each["member"]) for each in answer.json()["requests"]]


def table(club, month=""):
    answer = device_of(club.leader).get(f"/api/v1{club.get_absolute_url()}/league?month={month}")
    return {row["player"]: (row["rank"], row["points"]) for row in answer.json()["rows"]}


def members(club):
    return [each.player for each in club.members()]


def race(club, clock, *best_first):
    for player in best_first:
        join_room(club.room, player)
    mark_connected(club.room_id, [player.pk for player in best_first])
    club.room.refresh_from_db()
    games = {game.player: game for game in begin_race(club.room, clock)}
    for place, player in enumerate(best_first):
        finish(games[player], 100 + place)
    club.room.refresh_from_db()
    return club.room.race.series_id


def series_table(series):
    return {row.player: (row.rank, row.points) for row in report_series(series).rows}


@pytest.mark.parametrize(
    ("member", "typed", "same"),
    [
        ("Zoë Müller", "  zoe   MULLER ", True),
        ("Mary-Ann", "maryann 🎉", True),
        ("Søren", "Soren.", True),
        ("İpek", "ipek", True),
        ("🐱", "🐱", True),
        ("🐱", "🐶", False),
        ("Ann", "Anna", False),
    ],
)
def test_joining_under_a_members_name_asks_the_leader(member, typed, same):
    leader, old, new = guests("Leader", member, typed)
    club = club_of(leader, old, new)
    assert requests(club) == [(new.pk, old.pk)] * same
    assert ("a member in a new browser?" in page(club, leader).text) == same
    assert ("Were you already a member?" in page(club, new).text) == same
    assert "new browser?" not in page(club, old).text


def test_a_stranger_with_the_members_address_learns_nothing_of_who_is_in_it():
    leader, bo, namesake, other = guests("Annabel", "Boris", "Boris", "Olga")
    club = club_of(leader, bo)
    play_daily(club, bo, 100)
    pages = []
    for player in (namesake, other):
        number = ask(player, club)
        assert ask(player, club) == number
        for path in (club.members_path, f"{club.members_path}/league", f"/r/{club.room.code}"):
            text = device_of(player).get(path, follow=True).text
            assert not [secret for secret in (club.code, "Annabel", "1:40") if secret in text]
        main = text[text.index("<main") :]
        pages.append(main.split())
        for action in ("join", "takeovers/confirm", "takeovers/decline", "takeovers/undo"):
            assert post(player, f"{club.members_path}/{action}", number=number).status_code == 403
        assert device_of(player).get(f"/api/v1{club.members_path}/takeovers").status_code == 403
    assert len(pages[0]) == len(pages[1])
    assert members(club) == [leader, bo]


def test_the_newcomer_gets_the_points_titles_and_emblem_and_nothing_else(clock):
    clock.set(utc(2027, 1, 30, 12))
    ann, bo, cy, new = guests("Ann", "Bo", "Cy", "Grandpa")
    club, elsewhere = club_of(ann, bo, cy), club_of(bo)
    type(club.room).objects.update(rounds=1)
    night = race(club, clock, bo, ann, cy)
    game = play_daily(club, bo, 100)
    clock.set(utc(2027, 2, 3, 12))
    play_daily(club, bo, 100), play_daily(club, cy, 110)
    emblem = club.room.emblems()[bo.pk]
    club.room.seats.filter(player=bo).update(fixed_head_start=4, slowness=0.5, rounds_measured=3)

    number = take_over(club, bo, new)
    assert members(club) == [ann, new, cy]
    assert table(club, "2027-01") == {new.pk: (1, 4), ann.pk: (2, 2), cy.pk: (3, 1)}
    assert table(club) == {new.pk: (1, 2), cy.pk: (2, 1)}
    assert series_table(night) == {new.pk: (1, 3), ann.pk: (2, 2), cy.pk: (3, 1)}
    seat = club.room.seats.get(player=new)
    assert (seat.emblem, club.room.head_start_of(seat), seat.slowness) == (emblem, 4, 0.5)
    assert (new.attempts.count(), bo.attempts.count(), members(elsewhere)) == (0, 3, [bo])
    assert "moved to <b>" in page(club, bo).text
    assert "moved to another browser" in device_of(bo).get("/").text
    assert post(bo, f"/rooms/{club.room.code}/join").status_code == 403
    data = device_of(new).get("/account/data.json").json()
    assert [each["champion"] for each in data["series"]] == [True]
    assert [each["number"] for each in data["clubs"]["takeovers"]] == [number]

    void_result(game.pk)
    assert table(club, "2027-01")[new.pk] == (1, 3)
    delete_player(bo)
    assert table(club) == {new.pk: (1, 2), cy.pk: (2, 1)}
    assert undo(ann, club, number) == 409


@pytest.mark.parametrize("second_game", ["before", "after"])
def test_one_daily_scores_once_and_the_first_game_stands(clock, second_game):
    ann, bo, new = guests("Ann", "Bo", "bo")
    club = club_of(ann, bo, new)
    month = f"{play_daily(club, bo, 200).started_at:%Y-%m}"
    play_daily(club, ann, 150)
    if second_game == "before":
        play_daily(club, new, 100)
    take_over(club, bo, new)
    if second_game == "after":
        text = page(club, new).text
        assert [each in text for each in ("in 3:20", "Play today", "not yet")] == [1, 0, 0]
        play_daily(club, new, 300)
    for _ in ("open", "stored"):
        assert table(club, month) == {ann.pk: (1, 2), new.pk: (2, 1)}
        clock.skip(3 * 86400)


def test_two_halves_of_a_finished_month_take_nobodys_title(clock):
    clock.set(utc(2027, 1, 28, 12))
    ann, bo, new = guests("Ann", "Bo", "Bo")
    club = club_of(ann, bo, new)
    for field in ([ann, bo, new], [ann, bo, new], [bo]):
        for place, player in enumerate(field):
            play_daily(club, player, 100 + place)
        clock.skip(86400)
    clock.set(utc(2027, 2, 3, 12))
    before = table(club, "2027-01")
    assert before == {ann.pk: (1, 6), bo.pk: (2, 5), new.pk: (3, 2)}
    number = take_over(club, bo, new)
    assert table(club, "2027-01") == {ann.pk: (1, 6), new.pk: (2, 5), bo.pk: (3, 2)}
    assert undo(ann, club, number) == 200
    assert (table(club, "2027-01"), members(club)) == (before, [ann, bo, new])


def test_a_member_changes_browser_every_week_and_comes_back_to_the_first(clock):
    clock.set(utc(2027, 1, 4, 12))
    ann, *browsers = guests("Ann", "Bo", "bo", "BO", "Bo.")
    club, numbers = club_of(ann, browsers[0]), []
    for old, new in zip(browsers, [*browsers[1:], browsers[0]], strict=True):
        play_daily(club, old, 100), play_daily(club, ann, 110)
        clock.skip(7 * 86400)
        numbers.append(take_over(club, old, new))
    assert table(club, "2027-01") == {browsers[0].pk: (1, 8), ann.pk: (2, 4)}
    assert [undo(ann, club, number) for number in numbers] == [200, 409, 409, 200]
    assert members(club) == [ann, browsers[-1]]


def test_a_series_goes_on_under_the_new_browser_once_the_race_is_over(clock):
    ann, bo, new = guests("Ann", "Bo", "Bo")
    club = club_of(ann, bo)
    series = race(club, clock, bo, ann)
    actions.change_options(club.room_id, club.room.host_id, RoomOptions(locked=True))
    games, number = begin_race(club.room, clock), ask(new, club)
    assert act(ann, club, "takeovers/confirm", number=number).status_code == 409
    for game in games:
        finish(game, 100 if game.player == bo else 110)
    assert act(ann, club, "takeovers/confirm", number=number).status_code == 200
    assert act(ann, club, "takeovers/confirm", number=number).status_code == 404
    assert race(club, clock, ann, new) == series
    assert series_table(series) == {new.pk: (1, 5), ann.pk: (2, 4)}
    assert table(club) == series_table(series)


@pytest.mark.parametrize("impostor", ["stays", "is banned", "deletes themselves"])
def test_a_leader_who_confirmed_an_impostor_takes_the_club_back(clock, impostor):
    clock.set(utc(2027, 1, 30, 12))
    ann, bo, fake = guests("Ann", "Bo", "Ann")
    club = club_of(ann, bo)
    play_daily(club, ann, 100)
    number = take_over(club, ann, fake)
    assert club.leader == fake
    play_daily(club, fake, 100, day=date(2027, 1, 31))
    clock.set(utc(2027, 2, 3, 12))
    assert table(club, "2027-01") == {fake.pk: (1, 2)}
    assert undo(bo, club, number) == 403
    act(fake, club, "takeovers/decline", number=ask(ann, club))
    assert "Take my place back" in page(club, ann).text
    if impostor != "stays":
        set_banned(fake, True) if impostor == "is banned" else delete_player(fake)
    assert undo(ann, club, number) == 200
    assert (club.leader, members(club), table(club, "2027-01")[ann.pk]) == (ann, [ann, bo], (1, 1))
    assert post(ann, f"/rooms/{club.room.code}/join").status_code == 200


def test_a_merge_after_a_takeover_counts_a_daily_once(clock):
    ann, bo, new, account = guests("Ann", "Bo", "Bo", "Robert")
    club = club_of(ann, bo, account)
    month = f"{play_daily(club, bo, 200).started_at:%Y-%m}"
    play_daily(club, account, 100)
    clock.skip(3 * 86400)
    number = take_over(club, bo, new)
    merge_guest(new, account)
    assert table(club, month) == {account.pk: (1, 1)}
    assert undo(ann, club, number) == 409


def test_a_declined_newcomer_is_told_and_a_namesake_stays_a_member():
    ann, sam, other_sam, stranger = guests("Ann", "Sam", "Sam", "Olga")
    club = club_of(ann, sam, other_sam)
    assert act(ann, club, "takeovers/confirm", number=ask(stranger, club)).status_code == 409
    for player in (other_sam, stranger):
        act(ann, club, "takeovers/decline", number=ask(player, club))
    assert (requests(club), members(club)) == ([], [ann, sam, other_sam])
    assert "did not confirm" in device_of(stranger).get(club.members_path).text


def test_a_namesake_who_leaves_is_told_so_and_no_longer_asks():
    ann, namesake = guests("Ann", "Ann")
    act(namesake, club := club_of(ann, namesake), "leave")
    assert requests(club) == []
    for path in (club.members_path, f"/r/{club.room.code}"):
        assert "You are no longer in this club" in device_of(namesake).get(path, follow=True).text


def test_requests_are_limited_and_lapse(clock, monkeypatch):
    monkeypatch.setattr(takeover_requests, "MAX_REQUESTS", 3)
    ann, removed, *askers = guests("Ann", "Rex", "One", "Two", "Three", "Four")
    club = club_of(ann, removed)
    act(ann, club, "remove", player=removed.pk)
    assert act(removed, club, "takeovers").status_code == 403
    for player in askers:
        ask(player, club)
    set_banned(askers[1], True), delete_player(askers[2])
    assert (club.takeovers.count(), requests(club)) == (3, [(askers[3].pk, None)])
    assert [act(askers[3], club, "takeovers").status_code for _ in range(10)] == [200] * 9 + [429]
    clock.skip(15 * 86400)
    assert requests(club) == []


def test_the_operator_confirms_the_leader_of_a_club_of_strangers():
    def command(*arguments):
        call_command("confirm_member", *arguments, stdout=(out := io.StringIO()))
        return out.getvalue()

    ann, bo, new_ann, new_bo = guests("Ann", "Bo", "Mum", "bo")
    club = club_of(ann, bo)
    assert club.members_path in command()
    numbers = [ask(player, club) for player in (new_ann, new_bo)]
    assert f"number {numbers[1]}: bo, who may be Bo" in command()
    with pytest.raises(CommandError, match="which member"):
        command(numbers[0])
    assert "and runs The Table" in command(numbers[0], "--member", ann.pk)
    assert act(new_ann, club, "takeovers/confirm", number=numbers[1]).status_code == 200
    assert members(club) == [new_ann, new_bo]


def test_a_member_who_took_their_own_place_back_is_made_whole(clock):
    clock.set(utc(2027, 1, 10, 12))
    ann, old, chat, stranger = guests("Ann", "José Luis", "jose", "Olga")
    club = club_of(ann, old)
    play_daily(club, old, 100)
    number = take_over(club, old, chat)
    clock.skip(86400)
    play_daily(club, chat, 100)
    assert "not get the points that were won in that browser" in page(club, old).text
    assert undo(old, club, number) == 200
    split = {old.pk: (1, 1), chat.pk: (1, 1)}
    assert (table(club), requests(club)) == (split, [])

    outside = ask(stranger, club)
    assert "No longer in the club" not in page(club, ann).text
    assert act(ann, club, "takeovers/confirm", number=outside, player=chat.pk).status_code == 409
    ask(old, club)
    assert f'<option value="{chat.pk}" translate="no">jose<' in page(club, ann).text
    number = take_over(club, chat, old)
    assert (table(club), members(club)) == ({old.pk: (1, 2)}, [ann, old])
    assert undo(ann, club, number) == 200
    assert (table(club), members(club)) == (split, [ann, old])


@pytest.mark.parametrize(
    ("typed", "in_another_club", "shown"),
    [("gran.", False, "Gran"), ("gran.", True, "gran."), ("Nana", False, "Nana")],
)
def test_a_fresh_namesake_takes_the_members_spelling(typed, in_another_club, shown):
    ann, gran, new = guests("Ann", "Gran", typed)
    club = club_of(ann, gran)
    if in_another_club:
        club_of(new)
    ask(new, club)
    question = page(club, ann).text
    assert f'name will be <b><bdi translate="no">{typed}<' in question
    assert ("that name stays" in question) == (shown == "Gran")
    take_over(club, gran, new)
    assert [each.name for each in members(club)] == ["Ann", shown]


@pytest.mark.parametrize("had_joined", [False, True])
def test_the_leader_puts_a_wrong_confirmation_right(had_joined):
    ann, gran, jose, new = guests("Ann", "Gran", "José", "Pepe")
    club = club_of(ann, gran, jose, *[new] * had_joined)
    device_in("Pacific/Auckland", gran).get(club.members_path)
    number = take_over(club, gran, new)
    device_in("Europe/Madrid", new).get(club.members_path)
    assert undo(ann, club, number) == 200
    zones = dict(club.members().values_list("player", "zone"))
    assert zones[gran.pk] == "Pacific/Auckland"
    assert zones.get(new.pk) == ("Europe/Madrid" if had_joined else None)
    assert requests(club) == [(new.pk, None)]

    take_over(club, jose, new)
    assert undo(gran, club, number) == 200  # From a page that she had left open.
    assert members(club) == [ann, gran, new]


def test_a_request_goes_by_a_label_or_by_a_number_and_never_by_both():
    ann, mom, joiner, knocker = guests("Ann", "Mom", "MOM", "mom")
    club = club_of(ann, mom, joiner)
    label = f'<bdi translate="no">MOM #{joiner.pk}</bdi>'
    leaders, joiners = page(club, ann).text, page(club, joiner).text
    assert f"Is {label} a member" in leaders
    assert f"that you are <b>{label}</b>" in joiners
    assert "the number" not in leaders
    number = ask(knocker, club)
    assert f"the number <b>{number}</b>" in page(club, ann).text
