"""A club's server, for its players: getting in, blocking, reporting, and games with no result."""

import json
import re

from playwright.sync_api import expect

from arboretum.v1.privacy_service_pb2 import INVITERS_NOBODY
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy, RegistrationMode
from tests.support.service import play_on, running_service, start_game
from tests.system.web.visitors import DESKTOP

MARKUP = "<b>Club night</b> is on Friday."


def closed(redis_url, mode):
    return running_service(redis_url, web=WebSettings(port=0), policy=Policy(registration=mode))


def test_a_closed_server_says_how_to_get_in_and_a_link_spends_its_code_only_on_a_press(
    visit, redis_url, operator
):
    with closed(redis_url, RegistrationMode.INVITE) as service:
        operator("describe", "--name", "Oak Club", "--contact", "dee@club.test", "--notice", MARKUP)
        code = operator("invite").strip()
        ana = visit(url=service.url).open()
        for text in ("you need a registration code", "dee@club.test", "Oak Club", MARKUP):
            ana.sees(text)
        ana.check_access()
        ana.press("Close the notice")
        ana.open(f"/register#code={code}").sees_heading("Join Oak Club")
        ana.misses(MARKUP)
        ana.check_access()

        ben = visit(DESKTOP, service.url).open("/lobby")
        ben.is_new_here()
        ben.fill("Your name", "ben")
        ben.fill("Registration code", "aaaaa-bbbbb")
        ben.press("Make my account")
        ben.sees("isn't a registration code")
        ben.fill("Registration code", ana.page.url)
        ben.press("Make my account")
        ben.sees_heading("Lobby")

        ana.fill("Your name", "ana")
        ana.press("Make my account")
        ana.sees("used up")
        ana.page.reload()
        ana.sees("used up")
        ana.misses("Your name")

        ben.open("/new").sees("admits new players only with a code")
        ben.press("Start the game")
        ana.open(ben.value("Invitation link")).sees("dee@club.test")
        ben.misses("They need no account")
        ana.check_access()
        ana.fill("Your name", "ana")
        ana.fill("Registration code", operator("invite").strip())
        ana.press("Take my seat")
        ana.sees("Turn 1")


def test_a_members_invitation_admits_a_newcomer_to_a_rated_game(visit, ana, redis_url):
    with closed(redis_url, RegistrationMode.MEMBERS) as members:
        host = visit(DESKTOP, members.url).log_in(ana, "/new")
        host.flip("Rated")
        host.check_access()
        host.press("Start the game")
        guest = visit(url=members.url).open()
        guest.sees("an invitation to a game from a member")
        guest.open(host.value("Invitation link")).sees("This game is rated.")
        guest.sees("The invitation expires on")
        guest.check_access()
        guest.fill("Your name", "dee")
        guest.press("Take my seat")
        guest.sees("Turn 1 · rated")
        setup = ana.get(guest.game_id).setup
        assert (setup.rated, setup.private) == (True, False)


def test_blocking_from_the_chat_hides_a_players_messages_and_no_others(visit, ana, ben, cam):
    game_id = start_game(ana, ben, cam)
    for author, text in ((ben, "Pest"), (cam, "Hello"), (ben, "Pest again")):
        author.chat.send(game_id, text)
    player = visit().log_in(ana, f"/game/{game_id}")
    player.press("Chat (3 new)")
    player.check_access()
    for control in ("Block or report", "Block ben"):
        player.press(control)
    player.sees("You have blocked ben.")
    player.check_access()
    player.press("Close")
    ben.chat.send(game_id, "Pest still")
    cam.chat.send(game_id, "Anyone there?")
    player.press("Chat (1 new)")
    ben.chat.send(game_id, "Pest for ever")
    player.fill("Say something", "Yes")
    player.press("Send")
    messages = player.page.locator(".message > bdi")
    expect(messages).to_have_text(["Hello", "Anyone there?", "Yes"])

    for control in ("Block or report", "Unblock ben"):
        player.press(control)
    player.sees("ben is no longer blocked.")
    for control in ("Close", "Chat"):
        player.press(control)
    expect(messages).to_have_count(7)


def test_an_invitation_is_reported_and_its_sender_blocked(visit, ana, ben, operator):
    game_id = ben.create(invite=["ana"]).id
    player = visit().log_in(ana)
    player.press(re.compile("You are invited.*expires"))
    player.sees("The invitation expires on")
    player.check_access()
    for control in ("Block or report", "Report this game"):
        player.press(control)
    player.choose("Whom it is about", "ben")
    player.fill("What is wrong (optional)", "The tenth today")
    player.check_access()
    player.press("Send the report")
    player.sees("Your report has been sent.")
    listed = operator("reports", "--json")
    assert all(text in listed for text in (game_id, "The tenth today", "ben"))

    for control in ("Block or report", "Block ben"):
        player.press(control)
    player.sees("You have no game going.")


def test_the_account_lists_blocks_limits_invitations_and_downloads_its_data(visit, ana, ben, cam):
    ana.privacy.block("ben")
    player = visit().log_in(ana, "/account")
    player.press("Privacy and blocking")
    player.choose("Who may invite me", "Nobody")
    player.sees("Saved.")
    player.fill("Name of a player to block", "cam")
    player.press("Block")
    expect(player.control("Unblock cam")).to_be_visible()
    player.check_access()
    player.press("Unblock ben")
    expect(player.control("Unblock ben")).to_have_count(0)
    privacy = ana.privacy.get()
    assert (privacy.inviters, [each.name for each in privacy.blocked]) == (INVITERS_NOBODY, ["cam"])
    assert json.loads(player.download("Download my data"))["account"]["name"] == "ana"
    player.open("/account/name").sees("For 30 days nobody else can take the name ana")


def test_calling_off_is_offered_withdrawn_declined_and_agreed(visit, ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, 18)
    player = visit().log_in(ana, f"/game/{game_id}/menu")
    for control in ("Call the game off", "Offer to call it off", "Withdraw…"):
        player.press(control)
    assert ben.get(game_id).call_off_seats == [1]
    player.press("Withdraw, and play on")
    player.misses("call the game off")

    ben.call_off(game_id)
    player.sees("ben offers to call the game off")
    player.check_access()
    assert player.fits_the_screen()
    player.press("Answer")
    player.check_access()
    player.press("Decline, and play on")
    player.misses("ben offers to call")

    ben.call_off(game_id)
    for control in ("Answer", "Call it off"):
        player.press(control)
    player.sees_heading("The game was called off")
    expect(player.page.locator(".planted")).to_have_count(4)
    player.check_access()
    player.press("Replay")
    player.sees("The players agreed to end it with no result.")
    player.open("/history").sees("Called off by agreement")


def test_an_annulled_game_gives_the_operators_note_as_text(visit, ana, ben, operator):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id)
    operator("annul", game_id, "--reason", MARKUP)
    player = visit(DESKTOP).log_in(ana, "/history")
    player.press(re.compile(f"Annulled by the operator: {re.escape(MARKUP)}".replace("/", r"\/")))
    player.sees_heading("The game was annulled")
    player.sees(MARKUP)
    player.check_access()
    player.press("Replay")
    player.sees("The game was annulled.")
    player.sees(MARKUP)
    player.check_access()
