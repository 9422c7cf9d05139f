"""The calls that explain a game to a client that knows no rules."""

from arboretum.text import words
from tests.support.service import play_on, start_game


def test_a_placement_adds_what_a_preview_of_it_shows(ana, ben, terminal):
    game = play_on([ana, ben], start_game(ana, ben, seed="paths"), 8 * 6 + 2)
    best = ana.placements(game)[0]
    planting = f"plant {words.card(best.tree.card)} at {words.cell(best.tree.cell)}"
    before, after = (
        sum(path.points for path in view.seats[0].best_paths)
        for view in (game, ana.preview(game, planting).game)
    )
    assert after - before == best.gain > 0
    assert terminal.out("moves", game.id, "--gains").startswith(f"{planting}: +{best.gain} (")


def test_a_description_tells_only_what_its_viewer_saw(ana, ben, cam):
    game = ana.submit(ana.get(start_game(ana, ben)), "draw deck, draw deck").game
    planted, discarded = map(words.card, game.seats[0].hand[:2])
    ana.submit(game, f"plant {planted}, discard {discarded}")
    game = ben.submit(ben.get(game.id), "draw pile 1").game
    told = cam.describe(cam.get(game.id), "No/Such")
    assert told.story[-2:] == [
        f"ana drew twice from the deck, planted {planted} and discarded {discarded}.",
        f"ben took {discarded} from ana's pile.",
    ]
    assert ana.describe(ana.get(game.id)).recent == [f"ben took {discarded} from your pile."]
