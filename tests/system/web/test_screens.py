"""What surrounds the table: lists, new games, chat, clocks and the account."""

import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from arboretum.v1.game_service_pb2 import SHELF_ENDED
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, LEAVE_CAUSE_TIMED_OUT, ORIGIN_SEEDED
from tests.support.processes import eventually
from tests.support.service import play_on, refused, start_game
from tests.system.web.visitors import DESKTOP, PHONE


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_screen_opens_by_its_address_and_is_accessible(visit, ana, ben, device, scheme):
    ended, running = start_game(ana, ben, seed="1"), start_game(ana, ben, clock=timedelta(1))
    play_on([ana, ben], ended)
    play_on([ana, ben], running, 8 * 4 + 4)
    ben.chat.send(running, "Hello")
    visitor = visit(device, color_scheme=scheme)
    screens = {"/": "Grow the finest", "/login": "Where to get a code", "/no/such": "No such page"}
    for path, text in screens.items():
        visitor.open(path).sees(text)
        visitor.check_access()
    visitor.log_in(ana)
    screens = {
        "/": "ben's turn",
        "/new": "Time for each turn",
        "/lobby": "No game has a free seat",
        "/history": "seeded deal",
        "/rules": "The right to score",
        "/score/1": "Tap a species",
        "/account": "Vacation",
        "/account/notices": "To a webhook",
        "/account/vacation": "30 days left",
        "/account/delete": "can't be undone",
        "/game/000000000000": "There is no game",
        f"/game/{ended}": "no shuffle to check",
        f"/game/{running}": "Waiting for ben",
        f"/game/{running}/cards": "Pile, top first",
        f"/game/{running}/chat": "Hello",
        f"/game/{running}/menu": "The clock is 1 day a turn",
        f"/game/{running}/time": "Give more time",
    }
    for path, text in screens.items():
        visitor.open(path).sees(text)
        visitor.check_access()


def test_my_games_follow_the_news_and_one_press_leads_to_the_next(visit, ana, ben):
    first, second = start_game(ana, ben), start_game(ben, ana)
    player = visit().log_in(ana)
    states = player.page.locator(".game-row .about > span")
    expect(states).to_have_text(["Your turn", "ben's turn"])
    play_on([ben, ana], second, 4)
    expect(states).to_have_text(["Your turn", "Your turn"])
    expect(player.page).to_have_title("(2) My games · Arboretum")

    player.press(player.page.locator(".game-row").first)
    assert player.game_id == first
    player.play_turn()
    player.press("Next game (1)")
    player.is_told("Draw from the deck or a pile")
    assert player.game_id == second
    player.press("Game menu")
    player.press("What happened")
    player.sees("ben took seat 1.")
    player.page.go_back()
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    player.page.go_back()
    player.is_told("Waiting for ben")


def test_a_new_game_gets_every_option_and_its_invitation_can_be_declined(visit, ana, ben):
    host = visit().log_in(ana, "/new")
    host.choose("Players", "4 players")
    host.choose("Player 2", "An easy bot")
    host.choose("Player 3", "A player here, by name")
    host.choose("Player 4", "Anyone, from the lobby")
    host.choose("Time for each turn", "Another length…")
    host.fill("How many", "36")
    host.choose("Unit", "hours")
    host.page.get_by_text("More options").click()
    host.choose("Who starts", "Player 2")
    for switch in ("Strict clock", "A 1 cancels an 8", "Opening discards"):
        host.page.get_by_role("switch", name=switch).click()
    host.fill("Seed", "same")
    host.fill("Name of player 3", "nobody")
    host.press("Start the game")
    host.sees('Nobody called "nobody" has registered')
    host.fill("Name of player 3", "ben")
    host.check_access()
    host.press("Start the game")

    game = ana.get(host.game_id)
    setup, options = game.setup, game.setup.options
    assert (game.seats[1].invited.name, game.seats[3].player.bot_level) == ("ben", BOT_LEVEL_EASY)
    assert (setup.starter, setup.origin, setup.private) == (4, ORIGIN_SEEDED, False)
    assert (setup.clock.per_turn.seconds, setup.clock.strict) == (36 * 3600, True)
    assert (options.one_cancels_eight, options.opening_discards) == (False, True)

    guest = visit().log_in(ben)
    guest.press(re.compile("You are invited"))
    guest.sees("A 1 doesn't cancel an 8 in this game.")
    guest.check_access()
    guest.press("Decline")
    guest.press("Yes, decline")
    guest.sees("You have no game going.")
    guest.press("Lobby")
    guest.press(re.compile("Waiting for 2 more players"))
    guest.press("Take my seat")
    guest.sees("Give up my seat")
    host.press("Cancel the game")
    host.sees("cancelled for everyone")
    host.check_access()
    host.press("Yes, cancel the game")
    guest.sees_heading("The game was cancelled")


def test_a_spectator_sees_no_hand_and_cannot_write(visit, ana, ben, cam):
    game_id = start_game(ana, ben)
    watcher = visit(DESKTOP).log_in(cam, f"/game/{game_id}")
    watcher.is_told("Watching: ana to move")
    play_on([ana, ben], game_id, 4)
    watcher.is_told("Watching: ben to move")
    expect(watcher.page.locator(".planted")).to_have_count(1)
    expect(watcher.page.locator(".held, .compose")).to_have_count(0)


def test_chat_and_notes_stay_text_and_are_kept(visit, ana, ben):
    game_id, markup = start_game(ana, ben), '<img src=x onerror="alert(1)"> <b>O5</b>'
    ben.chat.send(game_id, markup)
    player = visit().log_in(ana, f"/game/{game_id}")
    player.press("Chat (1 new)")
    player.sees(markup)
    player.fill("Say something", "Good luck")
    player.press("Send")
    expect(player.page.locator(".message.own")).to_contain_text("Good luck")
    assert [message.text for message in ben.chat.messages(game_id)] == [markup, "Good luck"]
    player.press("Close")
    expect(player.control("Chat")).to_have_accessible_name("Chat")

    player.press("Game menu")
    player.press("My notes")
    player.fill("Only you can read these.", "Keep the oaks\n" + markup)
    player.press("Close")
    player.pause()
    assert eventually(lambda: ana.chat.notes(game_id)) == "Keep the oaks\n" + markup

    player.press("Game menu")
    player.press("Resign")
    player.sees("You will rank last")
    player.press("Resign")
    player.sees_heading("ben wins")


def test_time_is_given_and_a_timeout_is_claimed(visit, ana, ben):
    given, late = (start_game(ben, ana, clock=timedelta(seconds=5)) for _ in range(2))
    player = visit().log_in(ana, f"/game/{given}/time")
    player.choose("Extra time", "3 days")
    player.press("Give more time")
    player.sees(re.compile("(2d 23h|3 days) left"))
    player.open(f"/game/{late}").is_told("ben is out of time")
    player.press("Decide")
    player.press("Claim the timeout")
    player.sees_heading("You win!")
    assert ben.get(late).seats[0].left == LEAVE_CAUSE_TIMED_OUT


def test_vacation_and_deleting_the_account(visit, ana, ben):
    fast = start_game(ana, ben, clock=timedelta(hours=2))
    player = visit().log_in(ana, "/account/vacation")
    player.press("Begin my vacation")
    player.sees("You have 23 days left")
    assert ana.account().HasField("away_until")
    player.press("End my vacation")
    player.fill("First day", str(date.today() + timedelta(days=9)))
    player.press("Book my vacation")
    player.sees("Your vacation is booked from")
    player.press("Cancel my booking")
    player.misses("Your vacation is booked from")
    player.fill("Days", "3")
    player.press("Begin my vacation")
    player.sees("These clocks run during your vacation")
    player.open(f"/game/{fast}").sees("A move ends it")
    player.open("/").sees("it doesn't fully pause 1 game")
    ana.submit(ana.get(fast), "draw deck")
    player.misses("You are on vacation")

    player.open("/account/delete").fill("To go on, type your name: ana", "ben")
    player.press("Delete it for good")
    player.sees("give its name: ana")
    player.fill("To go on, type your name: ana", "ana")
    player.press("Delete it for good")
    player.sees("Your account has been deleted.")
    assert player.page.context.cookies() == []
    assert ben.count(SHELF_ENDED) == 1
    with refused("NOT_LOGGED_IN"):
        ana.account()
