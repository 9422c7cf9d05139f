from functools import partial

import pytest

from arboretum.text import words
from arboretum.v1.replay_service_pb2 import ForkGameRequest, Source
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client.tui.screens.replay import ReplayScreen
from tests.support.service import play_on, start_game

pytestmark = pytest.mark.timeout(600)  # The hard bot may have to be compiled first.


@pytest.mark.slow
async def test_a_hint_is_laid_out_and_played_only_when_confirmed(sit, ana):
    game_id = start_game(ana, bots=[BOT_LEVEL_EASY], seed="hint")
    play_on([ana], game_id, actions=9)
    async with sit("ana", game_id) as table:
        await table.sees("draw a second card")
        source = str(ana.get(game_id).legal_actions[-1].draw_pile.seat)
        await table.press(source, "h", then="needs your draws to be final")
        await table.press("y")
        said = await table.sees(
            r"Hint: plant (..) (left of|right of|above|below) (..), discard (..)", seconds=500
        )
        game = ana.get(game_id)
        planting, discarding = ana.reviews.hint(game_id).actions
        assert list(ana.preview(game, said[0][6:]).actions) == [planting, discarding]
        assert f"plant {said[1]} and discard {said[4]}" in table.text()
        await table.press("h", then=r"1\. plant .* to win")
        assert ana.reviews.hint(game_id).candidates[0].reasons[0].text[:30] in table.text()
        await table.press("end", then=r"3\. plant .* to win")
        await table.press("escape", then="Hint: plant")

        await table.press("escape", then="choose a card to discard")
        assert "Hint" not in table.text()
        assert ana.get(game_id).revision == game.revision
        await table.press("enter", "enter", then="draw two cards")
    tree = ana.get(game_id).seats[0].arboretum[-1]
    assert (tree.card, tree.cell) == (planting.plant.card, planting.plant.cell)


async def test_no_hint_is_offered_against_a_person(sit, ana, ben):
    async with sit("ana", start_game(ana, ben)) as table:
        await table.sees("draw two cards")
        await table.press("m", then="resign")
        assert "hint" not in table.text()


@pytest.mark.slow
async def test_a_review_is_asked_for_at_the_end_and_kept_for_the_replay(sit, ana, ben):
    whole = play_on([ana, ben], start_game(ana, ben, seed="c")).id
    # Only a fork's own turns are reviewed, which keeps this short.
    last = ana.replays.frame(Source(game_id=whole)).turn
    game_id = ana.replays.fork(whole, last - 2, [ForkGameRequest.Seat()] * 2).id
    play_on([ana, ana], game_id)
    async with sit("ana", game_id) as table:
        await table.sees("game is over")
        await table.press("e")
        await table.sees("Review of ana", seconds=500)
    [review] = ana.reviews.of_game(game_id)
    [mistake] = review.mistakes
    async with sit("ana", partial(ReplayScreen, Source(game_id=game_id))) as table:
        await table.sees("e mistake")
        await table.press("e", then=f"Turn {mistake.turn} of")
        planting, discarding = mistake.better
        await table.sees(
            f"Better  plant {words.card(planting.plant.card)} .*"
            f"discard {words.card(discarding.discard.card)}: 100% to win, not 0%"
        )
        assert "99%" not in table.text()
        await table.press("w", then=mistake.reasons[0].text[:30])
        await table.press("escape", then="f try again")
        await table.press("f", then=f"after turn {mistake.turn - 1}")
