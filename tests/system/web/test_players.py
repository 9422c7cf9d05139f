"""Ratings, profiles and the list of players, in the page."""

from playwright.sync_api import expect

from arboretum.v1.scores_pb2 import DECLINE_REASON_BUSY, DECLINE_REASON_PLAYERS
from tests.server.ratings.support import beat, play_turns
from tests.support.presence import new_bot, offline_bot, program
from tests.support.processes import eventually
from tests.support.service import start_game
from tests.system.web.visitors import DESKTOP


def test_a_result_shows_its_rating_changes_and_leads_to_a_profile(visit, service, ana, redis):
    zoe = service.player("Zoë")
    beat(redis, ana, zoe)
    game_id = play_turns([ana, zoe], start_game(ana, zoe, rated=True))
    visitor = visit(color_scheme="dark").log_in(ana, f"/game/{game_id}")
    ana.resign(game_id)
    visitor.sees("1488? −91")  # noqa: RUF001
    visitor.check_access()
    visitor.press("Zoë 1512?")
    visitor.sees_heading("Zoë")
    visitor.sees("You won 1, lost 1 and tied 0.")
    expect(visitor.page.get_by_role("img", name="went from 1421 to 1512")).to_be_visible()
    visitor.check_access()


def test_a_player_joins_the_list_searches_it_and_hides_a_rating(visit, ana, ben, redis):
    beat(redis, ben, ana)
    ben.players.update_settings(listed=True)
    visitor = visit(DESKTOP).log_in(ana, "/players")
    rows = visitor.page.locator(".player-row b")
    expect(rows).to_have_text(["ben"])
    visitor.check_access()
    visitor.press("List me")
    expect(rows).to_have_text(["ben", "ana"])
    visitor.fill("Search by name", "AN")
    expect(rows).to_have_text(["ana"])
    visitor.press("My profile")
    visitor.press("Listing and ratings")
    visitor.page.get_by_role("switch", name="Hide my rating from others").check()
    visitor.check_access()
    eventually(lambda: ben.players.profile("ana").rating_hidden)


def test_a_bot_is_chosen_in_new_game_and_says_why_it_declines(visit, service, ana):
    robo = offline_bot(service, "robo", "Counts <b>cards</b>.")
    new_bot(service, "yew", "Likes oaks.")
    with program(service, service.tokens["yew"]):
        visitor = visit().log_in(ana, "/new")
        visitor.choose("Player 2", "A player's bot")
        expect(visitor.page.locator(".bots b")).to_have_text(["yew", "robo"])
    visitor.page.get_by_role("radio", name="robo offline Counts <b>cards</b>.").check()
    visitor.sees("robo is offline. You can still invite it")
    visitor.check_access()
    visitor.press("Start the game")
    visitor.sees("robo is offline. The invitation stands")
    robo.resign(visitor.game_id, reason=DECLINE_REASON_BUSY)
    visitor.sees("robo was busy with other games")
    visitor.misses("Rematch")

    def decline_first(route):
        [invitation] = robo.games()
        robo.resign(invitation.id, reason=DECLINE_REASON_PLAYERS)
        route.continue_()

    visitor.page.route("**/JoinGame", decline_first)
    visitor.press(visitor.page.locator("main").get_by_role("link", name="New game"))
    visitor.choose("Player 2", "A player's bot")
    visitor.page.get_by_role("radio", name="robo").check()
    visitor.press("Start the game")
    expect(visitor.page.locator(".result-top .warning")).to_contain_text("players")
    expect(visitor.page.locator(".result-top .primary")).to_have_text("New game")
    visitor.open("/player/robo")
    visitor.sees("Counts <b>cards</b>.")
    visitor.sees("This bot is offline.")
    visitor.misses("the first rated game")
