"""Links, records and playing on, in the page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from arboretum_server.api.http.settings import WebSettings
from arboretum_server.rules.setup import Bot
from arboretum_server.store import keys
from arboretum_server.store.games.summaries import decode_summary
from tests.support.service import play_on, running_service, start_game
from tests.system.browser.reading import expect_turn, open_tab
from tests.system.web.visitors import DESKTOP, HOME_NETWORK


@pytest.fixture
def private(ana, ben):
    game_id = start_game(ana, ben, invite=["ben"])
    play_on([ana, ben], game_id, actions=16)
    ben.resign(game_id)
    return game_id


def test_a_link_opens_a_private_game_until_it_is_withdrawn(ana, visit, private):
    guest = visit().open(f"/game/{private}/replay")
    guest.sees("This link opens no finished game")
    player = visit().log_in(ana, f"/game/{private}")
    for button in ("Replay", "Share", "Withdraw emailed links"):
        player.press(button)
    player.sees("no longer open it")
    player.press("Make a link")
    guest.open(player.value("Link to the replay"))
    player.check_access()

    guest.press("Previous turn")
    guest.page.wait_for_url("**#turn=4&key=*")
    guest.page.reload()
    expect_turn(guest, 4)
    assert guest.page.context.cookies() == []

    player.press("Withdraw my link")
    player.sees("Make a link")
    guest.page.reload()
    guest.sees("This link opens no finished game")


def test_the_copied_link_opens_the_turn_and_never_has_a_withdrawn_key(ana, visit, private):
    def pasted():
        return player.page.evaluate("navigator.clipboard.readText()")

    player = visit(permissions=["clipboard-read", "clipboard-write"])
    player.page.add_init_script("document.execCommand = () => false")
    player.log_in(ana, f"/game/{private}/replay#turn=2&key=stale")
    expect(player.control("Share")).to_be_in_viewport(ratio=1)
    player.press("Share")
    expect(player.control("Make a link")).to_be_visible()
    assert not ana.replays.link(private)
    player.press("Make a link")
    player.press("Copy")
    player.sees("Copied.")
    first = pasted()
    guest = visit().open(first)
    expect_turn(guest, 2)
    guest.press("Share")
    assert guest.value("Link to the replay") == first

    ana.replays.withdraw_link(private)
    player.page.evaluate("navigator.clipboard.writeText('before')")
    player.press("Copy")
    player.sees("That link has been withdrawn")
    assert pasted() == "before"
    guest.press("Copy")
    guest.sees("This link opens no finished game")

    player.press("Make a link")
    expect(player.control("Copy")).to_be_visible()
    ana.replays.withdraw_link(private)
    secret = ana.replays.create_link(private).secret
    player.press("Copy")
    player.sees("Copied.")
    assert pasted().endswith(f"#turn=2&key={secret}")


def test_over_plain_http_the_link_is_selected(ana, visit, private, redis_url):
    with running_service(redis_url, web=WebSettings(port=0, origins=("*",))) as service:
        player = visit(url=service.url.replace("127.0.0.1", HOME_NETWORK))
        player.page.add_init_script("document.execCommand = () => false")
        player.open(ana.replays.create_link(private).url).press("Share")
        player.press("Copy")
        player.sees("It is selected.")
        assert player.page.evaluate("String(getSelection())") == player.value("Link to the replay")


def test_a_guest_plays_on_from_a_shared_game_against_a_bot(ana, visit, private, redis):
    guest = visit().open(ana.replays.create_link(private).url + "&turn=2")
    guest.press("Play on from here")
    guest.press("Go on")
    guest.choose("Your seat", "ana")
    guest.choose("In place of ben", "A medium bot")
    guest.check_access()
    guest.press(guest.page.get_by_role("button", name="Play on", exact=True))
    guest.is_told("Draw from the deck or a pile")
    fork = decode_summary(guest.game_id, redis.get(keys.summary(guest.game_id)))
    assert (fork.turn.number, fork.seats[1].player, fork.private) == (3, Bot("medium"), True)


def test_a_player_plays_on_against_a_friend_by_name_or_link(ana, ben, cam, visit, private):
    player = visit(DESKTOP).log_in(ana)

    def play_on_against(whom):
        player.open(f"/game/{private}/replay#turn=3").press("Play on from here")
        player.choose("In place of ben", whom)
        player.press(player.page.get_by_role("button", name="Play on", exact=True))
        player.sees_heading("Waiting for players")
        return player.game_id

    assert ben.join(play_on_against("A player here, by name")).turn.number == 4
    fork = play_on_against("A friend, by a link")
    assert cam.join(fork, invitation=player.value("Invitation link")).turn.number == 4


def test_a_public_games_record_is_downloaded_opened_and_checked(ana, ben, visit):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=8)
    ben.resign(game_id)
    guest = visit().open(f"/game/{game_id}/replay")
    expect(open_tab(guest, "About")).to_contain_text("Every card follows from the server's seed")
    with guest.page.expect_download() as started:
        guest.press("Download the record")
    file = Path(started.value.path())
    text = file.read_text(encoding="utf-8")
    assert text == ana.replays.export(game_id).text

    guest.open("/replay").page.get_by_label("Choose its file").set_input_files(file)
    guest.check_access()
    guest.press("Open")
    expect(open_tab(guest, "About")).to_contain_text("Every card follows from its seed")

    guest.press("Open another record")
    guest.page.get_by_role("textbox").fill(text.replace("plant", "plnat", 1))
    guest.press("Open")
    expect(guest.page.get_by_role("alert")).to_contain_text("Line ")
    guest.page.get_by_role("textbox").fill(text.replace("[Seed ", "[Seed 00"))
    guest.press("Open")
    expect(open_tab(guest, "About")).to_contain_text("The shuffle does not check out")
