"""What is said when somebody leaves, and who plays again."""

import pytest

from arboretum.text import listing, sheet
from arboretum.text.story import story
from arboretum.v1.game_service_pb2 import SHELF_ENDED
from tests.support.processes import eventually
from tests.support.service import play_on, refused


@pytest.fixture
def three(ana, ben, cam):
    game_id = ana.create(invite=["ben", "cam"], starter=3).id
    for player in (ana, ben, cam):
        player.join(game_id)
    return game_id


def invited(game):
    return [seat.player.name or seat.invited.name for seat in game.seats]


def test_a_bots_moves_are_not_told_as_the_leavers(ana, ben, cam, three):
    cam.submit(cam.get(three), "draw deck")
    cam.resign(three)
    game = eventually(lambda: (now := ana.get(three)).turn.seat == 1 and now)
    own, left, bots = story(game.recent_events, game)[-3:]
    assert (own, left) == ("cam drew from the deck.", "cam resigned.")
    assert bots.startswith("The bot in cam's seat ")
    assert story(game.recent_events, cam.get(three))[-1].startswith("The bot in cam's seat ")
    with refused("ALREADY_LEFT", "can't come back"):
        cam.join(three)


def test_the_result_says_who_left_and_the_rematch_is_for_those_who_stayed(ana, ben, cam, three):
    cam.resign(three)
    play_on([ana, ben], three)
    assert sheet.verdict(ana.get(three)).endswith(
        "cam resigned. A bot played on, but whoever leaves ranks below those who stay."
    )
    assert [listing.outcome(game) for game in cam.games(SHELF_ENDED)] == ["resigned"]
    for _ in ("before it exists", "and after"):
        with refused("NOT_YOUR_SEAT", "those who stayed"):
            cam.rematch(three)
        assert invited(ana.rematch(three)) == ["ana", "ben"]


def test_whoever_ended_the_game_by_leaving_is_in_its_rematch(ana, ben, cam, three):
    cam.resign(three)
    ben.resign(three)
    assert sheet.verdict(ana.get(three)) == "ana wins by forfeit. cam resigned. ben resigned."
    assert invited(ben.rematch(three)) == ["ana", "ben"]


@pytest.mark.parametrize("left_first", [True, False])
def test_a_rematch_is_offered_only_if_it_needs_no_deleted_player(ana, ben, cam, three, left_first):
    for player in (cam, ben) if left_first else (ben, cam):
        player.resign(three)
    cam.accounts.delete("cam")
    assert sheet.is_in_rematch(ana.get(three), 1) == left_first
    if left_first:
        assert invited(ana.rematch(three)) == ["ana", "ben"]
    else:
        with refused("NO_SUCH_ACCOUNT", "deleted"):
            ana.rematch(three)


def test_after_a_declined_rematch_the_others_are_told_who_and_play_on(ana, ben, cam, three):
    for player in (ana, ben, cam):
        player.call_off(three)
    first = ana.rematch(three)
    cam.resign(first.id)
    assert sheet.verdict(ana.get(first.id)).endswith("since cam declined.")
    assert invited(ben.rematch(three)) == ["ana", "ben"]


def test_a_declined_rematch_of_two_can_be_offered_again(ana, ben):
    game_id = ana.create(invite=["ben"]).id
    for player in (ana, ben):
        player.join(game_id)
    ben.resign(game_id)
    ben.resign((first := ana.rematch(game_id)).id)
    second = ana.rematch(game_id)
    assert (invited(second), second.id == first.id) == (["ana", "ben"], False)
