import re

import pytest

from arboretum.text import words
from arboretum.text.sheet import result_sheet
from arboretum.v1.game_pb2 import STEP_FIRST_DRAW, STEP_PLANT
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, LEAVE_CAUSE_RESIGNED
from arboretum_client.tui.drawing import scoring
from arboretum_client.tui.drawing.cards import Look
from tests.client.tui.sitting import HAND
from tests.support.one_device import start_at_one_device
from tests.support.service import play_on, start_game
from tests.support.world import play_turn


def verdict_of(game):
    """A pattern for it, however it is wrapped."""
    return r"\s+".join(map(re.escape, result_sheet(game)[-1].split()))


@pytest.mark.slow
async def test_a_whole_game_by_keys_is_scored_species_by_species(sit, ana):
    game_id = start_game(ana, bots=[BOT_LEVEL_EASY])
    async with sit("ana", game_id) as table:
        await table.sees("Tip: Each turn you draw two")
        await table.play_to_the_end(table.turn_by_keys)
        game = ana.get(game_id)
        for number, line in enumerate(game.result.players[1].species, 1):
            await table.press("enter", then=f"Scoring  {number} of 6")
            earned = f"scores {line.path_points}" if line.may_score else "(misses|no right)"
            assert re.search(
                rf"2 easy-bot.* {line.hand_sum}  {earned}.*{words.cards(line.path)}", table.text()
            )
        await table.press("enter", then=verdict_of(game))
        await table.press("p", then="draw two cards")
        assert ana.get(table.app.screen.live.id).setup.rematch_of == game_id


@pytest.mark.slow
async def test_a_whole_game_of_four_by_mouse_in_80_by_24(sit, ana):
    game_id = start_game(ana, bots=[BOT_LEVEL_EASY] * 3)
    async with sit("ana", game_id) as table:
        await table.play_to_the_end(table.turn_by_mouse)
        await table.click("totals", then=verdict_of(ana.get(game_id)))
        await table.click("replay", then="Replay  The deal")


async def test_all_but_a_draw_from_the_deck_can_be_taken_back(sit, ana, ben):
    game_id = start_game(ana, ben, seed="back")
    play_on([ana, ben], game_id, actions=16)
    before = ana.get(game_id)
    async with sit("ana", game_id) as table:
        await table.sees("A draw from the deck can't be taken back")
        await table.until(lambda: "discarded" in table.text())
        start = table.text()
        source = str(before.legal_actions[-1].draw_pile.seat)
        taken = words.card(before.seats[int(source) - 1].pile[-1])
        await table.press(source, then=rf"drew {taken} \(pile {source}\)[\s\S]*draw a second card")
        await table.press("escape", then="draw two cards")
        assert table.text() == start

        await table.press(source, "d", then="choose a card to plant")
        drawn = ana.get(game_id)
        assert drawn.turn.step == STEP_PLANT
        await table.press("enter", "enter", "enter", then="Enter ends it")
        await table.press(*["escape"] * 4, then="choose a card to plant")
        assert ana.get(game_id).revision == drawn.revision

        asked = await table.press(
            "left", "enter", "enter", "enter", then=r"plant (..) and discard (..)"
        )
        await table.press("enter", then="Waiting for ben")
    mine = ana.get(game_id).seats[0]
    assert (words.card(mine.arboretum[-1].card), words.card(mine.pile[-1])) == asked.groups()


async def test_hovering_over_a_cell_shows_the_path_that_the_server_would_score(sit, ana, ben):
    game_id = start_game(ana, ben, seed="hover")
    game = play_on([ana, ben], game_id, actions=26)

    def points(view):
        return {path.species: path.points for path in view.seats[0].best_paths}

    def marked(text):
        return map(int, re.findall(r"\+(\d+)", text.split("╰")[0]))

    action = max(game.legal_actions, key=lambda a: sum(points(ana.preview(game, a).game).values()))
    was, then = points(game), points(ana.preview(game, action).game)
    species = max(then, key=lambda kind: then[kind] - was.get(kind, 0))
    async with sit("ana", game_id) as table:
        await table.click(rf"Hand .*({words.card(action.plant.card)})", then="choose a cell")
        gain = sum(then.values()) - sum(was.values())
        await table.until(lambda: gain == max(marked(table.text()), default=0))
        await table.hover_over(action.plant.cell)
        await table.sees(
            f"{words.species(species)} path {was.get(species, 0)} -> {then[species]} points"
        )


async def test_a_turn_that_was_begun_on_another_device_is_picked_up(sit, ana, ben):
    game_id = start_game(ana, ben)
    async with sit("ana", game_id) as table:
        await table.press("d", then="draw two cards|draw a second")
        await table.sees("Your turn  draw")
        while (game := ana.get(game_id)).turn.step != STEP_PLANT:
            ana.submit(game, "draw deck")
        await table.click(HAND)
        await table.sees("choose a c")
        ana.submit(game, game.legal_actions[-1])
        await table.sees("choose a card to discard")
        await table.press("enter", "enter", then="Waiting for ben to draw")
        play_on([ana, ben], game_id, actions=4)
        await table.sees(r"2 ben  drew .* planted .. +discarded[\s\S]*Your turn")
        assert ana.get(game_id).turn.step == STEP_FIRST_DRAW


@pytest.mark.slow
async def test_at_a_shared_keyboard_no_hand_shows_between_turns(sit, ana):
    async with sit("ana") as table:
        await table.press("s", then="A new game")
        await table.press("left", then="this keyboard")
        await table.press("enter")
        for _ in range(3):
            seat = int((await table.sees(r"Pass the keyboard to seat (\d)"))[1])
            game_id = table.app.screen.live.id
            table.app.screen.live.notes = ana.chat.set_notes(game_id, "my plan")
            own, other = (ana.get(game_id, seat=n).seats[n - 1].hand for n in (seat, 3 - seat))
            await table.press("enter", "a", "tab")
            assert not any(words.card(card) in table.text() for card in [*own, *other])
            await table.press("s", then="draw two cards")
            assert "my plan" not in table.text()
            assert all(words.card(card) in table.text() for card in own)
            assert not any(words.card(card) in table.text() for card in other)
            await table.turn_by_keys()


async def test_at_a_shared_keyboard_resigning_shows_no_other_hand(sit, ana):
    game_id = start_at_one_device(ana, 3)
    async with sit("ana", game_id) as table:
        await table.sees("Pass the keyboard to seat 1")
        await table.press("s", then="draw two cards")
        screen, game = table.app.screen, ana.get(game_id, seat=2)
        game.seats[0].left = LEAVE_CAUSE_RESIGNED
        game.revision += 1
        screen.live.adopt(game)  # As it is until a bot has finished the turn.
        await table.loses("Your turn")
        assert not any(words.card(card) in table.text() for card in game.seats[1].hand)


async def test_a_takeback_is_asked_for_declined_and_agreed(sit, ana, ben):
    game_id = start_game(ana, ben)
    play_turn(ana, game_id)
    async with sit("ana", game_id) as table:
        await table.sees("Waiting for ben")
        await table.press("b", then="Take it back")
        await table.press("y", then="You have asked to take back planting")
        ben.take_back(game_id)
        await table.sees("choose a card to plant")
        assert not re.search(r"planted\s", table.text())
    play_turn(ana, game_id)
    ben.take_back(play_turn(ben, game_id))
    async with sit("ana", game_id) as table:
        await table.sees("ben asks to take back")
        await table.press("o", then="ana let the turn stand")
        ben.take_back(game_id)
        await table.sees("ben asks to take back")
        await table.press("b", then="Waiting for ben to plant")


async def test_a_spectator_sees_moves_live_and_no_hand(sit, ana, ben, cam):
    game_id = start_game(ana, ben)
    async with sit("cam", game_id) as table:
        await table.sees("Watching[\\s\\S]*Waiting for ana to draw two")
        game = ana.submit(ana.get(game_id), "draw deck").game
        await table.sees(r"1 ana  drew \?\?")
        await table.press("d", "enter", "a", then="What you can know")
        assert not re.search(r"\b[A-Z][1-8]\b", table.text())
        assert ana.get(game_id).revision == game.revision


async def test_two_quick_draws_both_count(sit, ana, ben, monkeypatch):
    monkeypatch.setattr("arboretum_client.tui.screens.turn.QUICK_SECONDS", 60)
    async with sit("ana", start_game(ana, ben)) as table:
        await table.sees("draw two cards")
        for _ in range(2):
            table.app.screen.action_press("d")
        await table.sees("choose a card to plant")


def test_a_long_verdict_is_wrapped_and_not_cut(ana, ben):
    game = play_on([ana, ben], start_game(ana, ben))
    shown = scoring.totals(game, Look(), 10)
    assert re.search(verdict_of(game), "\n".join(row.plain for row in shown))
    assert shown[-1].cell_len <= 10
