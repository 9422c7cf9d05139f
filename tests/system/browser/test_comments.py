"""Comments in the page, by a link and in the file, and deleting an import."""

from playwright.sync_api import expect

from arboretum.v1.replay_service_pb2 import Source
from arboretum_client.cli.page import replay_page
from tests.support.service import play_on, start_game
from tests.system.browser.reading import open_tab

MARKUP = "<img src=x onerror=alert(1)> keep O5"


def test_a_comment_is_written_shared_changed_and_removed(ana, ben, visit, opened):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=8)
    ben.resign(game_id)
    player = visit().log_in(ana, f"/game/{game_id}/replay#turn=1&as=1")
    own = player.page.locator(".caption blockquote")
    player.press("Comment on this turn")
    player.fill("Your comment", MARKUP)
    player.check_access()
    player.press("Save the comment")
    expect(own).to_have_text(f"You: {MARKUP}")

    player.press("Share")
    plain = player.value("Link to the replay")
    player.flip("With my comments")
    player.press("Make a link")
    link, rival = player.value("Link to the replay"), visit().log_in(ben)
    file = replay_page(ana, Source(game_id=game_id), with_comments=True)
    for reader in (rival.open(link), visit().open(link), opened(file, "#turn=1")):
        expect(reader.page.locator(".caption blockquote")).to_have_text(f"ana: {MARKUP}")
        assert reader.page.locator("img").count() == 0
    rival.open(plain).misses("keep O5")
    player.press("Withdraw the link with my comments")
    player.sees("no longer shows your comments")
    player.press("Close")

    player.press("Comment on this turn")
    assert player.value("Your comment") == MARKUP
    player.press("Remove the comment")
    expect(own).to_have_count(0)
    assert ana.comments.of_game(game_id) == []


def test_an_import_is_downloaded_with_comments_only_when_asked_and_deleted(ana, visit, record):
    game_id = ana.replays.import_game(record).id
    ana.comments.set(game_id, 2, "Too early")
    player = visit().log_in(ana, f"/game/{game_id}/replay")
    open_tab(player, "About")
    assert "{Too early}" in player.download("Download the record with my comments")
    assert "Too early" not in player.download("Download the record")
    player.press("Delete this import")
    player.check_access()
    player.press("Delete it")
    player.sees("The import has been deleted.")
    player.open(f"/game/{game_id}/replay").sees("This link opens no finished game")
