"""Weekends, bookings, holds and outages: every place gives the deadline that holds.

The world begins on Monday 1 March 2027, at noon UTC.
"""

from datetime import date, timedelta

import pytest

from arboretum_client import sdk
from arboretum_server.notation.replies import Context, MailCommand, understand
from arboretum_server.policy import DAY, HOUR, MINUTE, SECOND
from arboretum_server.store import keys
from tests.server.leagues.support import Served
from tests.server.maintenance.stock import check
from tests.server.notifications.by_mail.test_clocks import STRICT, ends_after_exactly, time_left
from tests.support.service import refused, start_game
from tests.support.world import BEGINNING, opening, play_turn, words_of

WEEKDAYS = {"clock": timedelta(days=1), "strict": True, "skip_weekends": True}


def deadline(world, client, game_id):
    return world.now + time_left(world, client, game_id)


def ask(world, letter, text):
    world.reply(letter, text)
    return world.letter("ana")


def test_weekends_are_the_movers_as_at_the_deal(world, ana, ben):
    ben.accounts.update(time_zone="Asia/Tokyo")
    world.wait(4 * DAY + 4 * HOUR)  # It is Friday 16:00, and in Tokyo Saturday 01:00.
    game_id = start_game(ana, ben, **WEEKDAYS)
    ben.accounts.update(time_zone="America/New_York")
    assert time_left(world, ana, game_id) == 3 * DAY
    after = play_turn(ana, game_id)
    assert after.deadline.time.ToMilliseconds() - world.now == 3 * DAY - HOUR
    world.restart()
    assert ben.get(game_id).revision == after.revision
    assert ends_after_exactly(world, ana, game_id, 3 * DAY - HOUR)


def test_the_reminder_comes_before_the_weekend(world, ana, ben):
    world.wait(3 * DAY + 13 * HOUR)
    world.game(ana, ben, **WEEKDAYS)
    assert "Monday 8 March, 01:00" in words_of(world.letter("ana"))
    world.wait(18 * HOUR)
    assert "running out" in opening(world.letter("ana"))
    world.restart(after=MINUTE)
    world.wait(2 * DAY)
    assert world.letters("ana") == []


def test_a_turn_that_is_taken_back_has_the_weekday_time_that_it_had(world, ana, ben):
    world.wait(4 * DAY)
    game_id = start_game(ben, ana, **WEEKDAYS)
    world.wait(DAY)
    play_turn(ben, game_id)
    world.wait(HOUR)
    ben.take_back(game_id)
    ana.take_back(game_id)
    assert deadline(world, ben, game_id) == BEGINNING + 7 * DAY


def test_time_given_after_a_weekend_counts_from_then(world, ana, ben):
    game_id = start_game(ben, ana, clock=timedelta(days=1), skip_weekends=True)
    world.wait(7 * DAY)
    ana.give_time(game_id, timedelta(hours=2))
    assert time_left(world, ana, game_id) == 2 * HOUR


def test_a_disabled_players_time_is_up_even_at_a_weekend(world, ana, ben, operator):
    world.wait(5 * DAY)
    game_id = start_game(ben, ana, clock=timedelta(days=1), skip_weekends=True)
    operator("disable", "ben")
    world.wait(3 * DAY)
    assert ana.get(game_id).deadline.overdue
    assert time_left(world, ana, game_id) <= 0


def test_a_booking_moves_a_deadline_only_while_it_stands(world, ana, ben):
    game_id, first = start_game(ben, ana, **STRICT), date(2027, 3, 3)
    me = ben.accounts.vacation(5, first)
    assert (me.HasField("away_until"), me.vacation_days_left) == (False, 25)
    assert ben.accounts.vacation(5, first) == me
    assert time_left(world, ana, game_id) == 8 * DAY
    assert not world.player("cam").get(game_id).HasField("deadline")
    assert ben.accounts.vacation(0, first).vacation_days_left == 30
    assert time_left(world, ana, game_id) == 3 * DAY
    ben.accounts.vacation(5, first)
    ben.submit(ben.get(game_id), "draw deck")
    world.wait(2 * DAY)
    assert ben.account().HasField("away_until")
    assert ends_after_exactly(world, ana, game_id, 6 * DAY)


def test_a_booking_keeps_clear_of_another_vacation_and_counts_for_its_own_year(world, ben):
    ben.accounts.update(time_zone="Asia/Tokyo")
    with refused("INVALID_REQUEST", "from today, 1 March 2027"):
        ben.accounts.vacation(1, date(2027, 2, 28))
    ben.accounts.vacation(3, date(2027, 3, 10))
    with refused("INVALID_REQUEST", "run into"):
        ben.accounts.vacation(9)
    assert ben.accounts.vacation(2).booked_vacation.first_day == "2027-03-10"
    with refused("INVALID_REQUEST", "later day"):
        ben.accounts.vacation(1, date(2027, 3, 2))
    with refused("NO_VACATION_LEFT", "28 days of vacation left in 2027"):
        ben.accounts.vacation(29, date(2027, 12, 31))
    assert ben.accounts.vacation(30, date(2028, 1, 1)).vacation_days_left == 28


def test_the_end_of_a_vacation_is_told_once_even_if_its_job_was_lost(world, ana, ben, redis_url):
    game_id = world.game(ana, ben, **STRICT)
    question = ask(world, world.letter("ana"), "vacation 2 from 3 March")
    assert opening(question) == "Book a vacation of 2 days from Wednesday 3 March 2027?"
    assert "booked from Wednesday 3 March, 00:00" in words_of(ask(world, question, "yes"))
    world.redis.delete(keys.jobs(keys.partition_of(ana.account().id)))
    check(redis_url, repair=True, clock=lambda: world.now)
    world.wait(BEGINNING + 3 * DAY + 12 * HOUR - 1 - world.now)
    assert world.letters("ana") == []
    world.wait(1)
    told = world.letter("ana")
    assert opening(told).startswith("Your vacation has ended")
    assert f"Game {game_id} against ben: due Saturday 6 March, 12:0" in words_of(told)
    assert "on vacation until" in opening(ask(world, told, "vacation 1"))
    ana.accounts.vacation(0)
    world.wait(DAY)
    assert not [each for each in world.letters("ana") if "vacation" in each["Subject"]]


@pytest.mark.parametrize(("limit", "due"), [(14, "Thu 18 Mar"), (0, "Thu 4 Mar")])
def test_a_vacation_names_a_league_game_that_it_doesnt_cover(world, ana, ben, limit, due):
    cup = Served(world, ana, ben, vacation_limit=timedelta(days=limit))
    paused, game_id = start_game(ana, ben, **STRICT), cup.pairings()[0].game_id
    world.wait(MINUTE)
    [pairing] = [each for each in world.letters("ana") if game_id in each["Subject"]]
    assert "The deadline to accept is Thursday 4 March, 12:00 UTC" in words_of(pairing)
    told = words_of(ask(world, ask(world, pairing, "games"), "vacation 25"))
    assert f"Game {game_id} against ben (Cup, round 1) isn't paused" in told
    assert f"Your deadline there is {due}" in told
    assert f"Game {paused} against" not in told
    [running] = ana.account().running_clocks
    assert running.HasField("start_time") == bool(limit)


def test_a_league_skips_weekends_in_accepting_and_in_play(world, ana, ben):
    world.wait(4 * DAY)
    cup = Served(world, ana, ben, clock={"per_turn": timedelta(days=1), "skip_weekends": True})
    [pairing] = cup.pairings()
    assert pairing.deadline.ToMilliseconds() == world.now + 3 * DAY
    assert time_left(world, ana, cup.accept(pairing)) == 3 * DAY


def test_a_mailed_move_that_nothing_warned_of_takes_a_yes(world, ana, ben):
    world.game(ana, ben, **STRICT)
    letter = world.letter("ana")
    ana.accounts.vacation(10)
    question = ask(world, letter, "draw deck")
    assert words_of(question).count("A move ends it") == 1
    assert ana.account().HasField("away_until")
    assert "ended your vacation" in words_of(ask(world, question, "yes"))


def test_no_letter_gives_the_deadline_of_a_hold_that_has_ended(world, ana, ben):
    world.game(ana, ben, **STRICT)
    question = ask(world, world.letter("ana"), "draw deck\n\nGrandma says that it rains")
    assert "stands still" in words_of(question)
    answer = words_of(ask(world, question, "yes"))
    assert (answer.count("deadline"), "Your deadline is Thursday 4 March" in answer) == (1, True)


def test_an_outage_shows_at_once_in_the_view_the_inbox_and_a_stream(world, ana, ben):
    game_id = start_game(ben, ana, **STRICT)
    before = ben.get(game_id).revision
    world.restart(after=DAY)
    true = world.now + 3 * DAY
    assert deadline(world, ben, game_id) == true
    assert [game.deadline.time.ToMilliseconds() for game in ben.games()] == [true]
    [moved] = next(iter(ben.watch(game_id, after=before))).events
    assert moved.deadline_moved.deadline.ToMilliseconds() == true


def test_an_outage_of_the_mail_shows_as_it_ends(world, ana, ben):
    game_id = world.game(ana, ben, **STRICT)
    world.mail.imap_down = True
    for _ in range(2):
        world.wait(5 * HOUR)
    world.mail.imap_down = False
    world.wait(10 * MINUTE)
    assert time_left(world, ben, game_id) > 3 * DAY - 6 * HOUR


@pytest.mark.parametrize("answer", ["yes", "no", "a move elsewhere", "none"])
def test_a_reading_holds_the_clock_once_until_its_answer(world, ana, ben, answer):
    game_id = world.game(ana, ben, **STRICT)
    turn, due = world.letter("ana"), deadline(world, ben, game_id)
    question = ask(world, turn, "drwa deck")
    assert "stands still until you answer" in words_of(question)
    assert deadline(world, ben, game_id) == due + DAY
    world.wait(5 * HOUR)
    if answer == "a move elsewhere":
        ana.submit(ana.get(game_id), "draw deck")
    elif answer != "none":
        turn = ask(world, question, answer)
    held = deadline(world, ben, game_id) - due
    assert held == DAY if answer == "none" else 5 * HOUR <= held < 5 * HOUR + 5 * MINUTE
    assert "stands still" not in words_of(ask(world, turn, "drwa deck"))
    assert ends_after_exactly(world, ben, game_id, due + held - world.now)


def test_a_reading_in_the_last_second_holds_a_fast_clock_for_one_turn(world, ana, ben):
    game_id = world.game(ana, ben, clock=timedelta(hours=1), strict=True)
    turn, due = world.letter("ana"), deadline(world, ben, game_id)
    world.wait(due - SECOND - world.now)
    world.mail.reply(turn, "drwa deck")
    world.wait(2 * SECOND)
    assert deadline(world, ben, game_id) == due + HOUR


def test_a_guest_starts_with_the_inviters_zone_and_changes_it_by_mail(world):
    ben = world.player("ben", by_mail=True)
    ben.accounts.update(time_zone="Asia/Tokyo")
    ben.join(ben.create(invite=["ana@example.org"], starter=2, **STRICT).id)
    world.reply(world.letter("ana"), "Yes, call me ana")
    world.wait(10 * SECOND)
    turn = world.letter("ana")
    assert " JST" in words_of(turn)
    assert "isn't a time zone" in words_of(ask(world, turn, "time zone Narnia"))
    done = ask(world, ask(world, turn, "My time zone is New York."), "yes")
    assert "now America/New_York" in opening(done)
    assert " EST" in words_of(ask(world, turn, "table"))


def test_a_guest_by_link_starts_with_the_inviters_zone(world, ben):
    ben.accounts.update(time_zone="Asia/Tokyo")
    link = ben.invitations.link(ben.create(link=True).id).invitation
    guest = sdk.Client(world.service.address)
    assert guest.register("dora", sdk.new_token(), invitation=link).time_zone == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("text", "days", "first", "sure"),
    [
        ("vacation 7 from 2027-08-14", 7, "2027-08-14", True),
        ("vacation 2 weeks from 14 August", 14, "2027-08-14", True),
        ("vacation 7 from 2028-01-09", 7, "2028-01-09", True),
        ("vacation 7 starting on the 10th", 7, "2027-03-10", True),
        ("vacation 3 from Friday", 3, "2027-03-05", True),
        ("vacation 3 from March 1", 3, "2027-03-01", True),
        ("I'm away from 10 March until 20 March", 10, "2027-03-10", False),
        ("I'm on holiday from Friday 12 March for a week", 7, "2027-03-12", False),
    ],
)
def test_a_first_day_is_read(text, days, first, sure):
    reading = understand(text, Context(date(2027, 3, 1)))
    assert (list(reading.choices), reading.sure) == ([MailCommand("vacation", days, first)], sure)
