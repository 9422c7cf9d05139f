import re
from functools import partial

import pytest

from arboretum.text import words
from arboretum.v1.replay_service_pb2 import Source
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client.tui.screens.replay import ReplayScreen
from tests.support.service import play_on, start_game


def replay_of(**source):
    return partial(ReplayScreen, Source(**source))


@pytest.fixture
def finished(ana, ben):
    return play_on([ana, ben], start_game(ana, ben, seed="replay")).id


@pytest.mark.slow
async def test_a_replay_steps_changes_seat_and_forks(sit, ana, finished):
    async with sit("ana", replay_of(game_id=finished)) as table:
        await table.sees("The deal .* every hand open")
        await table.press("end", then="wins|share")
        await table.click(r"\n (━)", then="The deal")
        await table.press("right", "right", "right", then="Turn 3 of")
        game = ana.replays.frame(finished, turn=3).game
        assert all(words.cards(seat.hand) in table.text() for seat in game.seats)
        await table.press("v", "v", then="Turn 3 of .* as ben knew it")
        assert words.cards(game.seats[0].hand) not in table.text()
        await table.press("down", then="Turn 4 of")
        assert "planted" not in table.text()

        await table.press("f", then="after turn 3")
        await table.press("enter", then="Pass the keyboard to seat 2")
        await table.press("o", then="Turn 4 [\\s\\S]*draw two cards")
        await table.turn_by_keys()
        await table.sees(r"Turn 5 .*\n.*1 ana \(you\)")


async def test_a_running_game_replays_without_the_other_hand(sit, ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=3)
    secret = [*map(words.card, ben.get(game_id).seats[1].hand)]
    async with sit("ana", game_id) as table:
        await table.sees("choose a card to discard")
        await table.press("r", then="as ana knew it")
        for key in ("end", "v", "v"):
            await table.press(key, then="By the cards seen")
            assert not any(card in table.text() for card in secret)
            assert "fork" not in table.text()
        await table.press("escape", then="choose a card to discard")


async def test_a_comment_is_changed_and_removed(sit, ana, finished):
    ana.comments.set(finished, 1, "[b]Old")
    async with sit("ana", replay_of(game_id=finished)) as table:
        await table.sees("The deal")
        await table.press("right", then=r"\{\[b\]Old\}")
        await table.press("c", then="Your comment on turn 1")
        await table.press("end", "e", "r", "enter", then=r"\{\[b\]Older\}[\s\S]*Arrows")
        assert ana.comments.of_game(finished)[0].text == "[b]Older"
        await table.press("c", then="Your comment on turn 1")
        await table.press("end", "ctrl+u", "enter", then="Arrows")
        assert ana.comments.of_game(finished) == []
        assert "Old" not in table.text()


async def test_a_records_comments_are_text(sit, ana, finished):
    comment = "[red]bold[/] move [/x]"
    record = re.sub(r"(?m)^( *1\..*)$", rf"\1 {{{comment}}}", ana.replays.export(finished).text)
    async with sit("ana", replay_of(record=record)) as table:
        await table.sees("The deal")
        await table.press("right", then=re.escape(comment))
        await table.press("f", then="arboretum import")


async def test_a_fork_keeps_a_bot_in_its_seat(sit, ana):
    game_id = ana.resign(start_game(ana, bots=[BOT_LEVEL_EASY])).id
    async with sit("ana", replay_of(game_id=game_id)) as table:
        await table.sees("fork here")
        await table.press("f", then=r"1 ana +< this keyboard >.*\n.*2 easy-bot +< .*easy")
