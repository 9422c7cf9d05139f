from arboretum_server.rules.arboretum import Cell, Tree, free_cells
from arboretum_server.rules.paths import best_paths
from arboretum_server.rules.placements import placements
from tests.support.tables import card, cards, random_game, trees


def worth(arboretum):
    return sum(path.points for path in best_paths(arboretum))


def test_a_card_between_two_trees_completes_their_path():
    best = placements(trees("O1 . O8", "W7 W6 J8"), cards("M4 C1"))[0]
    assert (best.tree, best.gain) == (Tree(card("M4"), Cell(1, 0)), 6)
    assert [path.cards for path in best.paths] == [cards("O1 M4 O8")]


def test_each_gain_is_what_planting_the_card_adds():
    gaining = 0
    for seed in range(12):
        *_, (_, game) = random_game(seed)
        for hand, _, arboretum, _ in game.seats:
            every = (Tree(held, cell) for held in hand for cell in free_cells(arboretum))
            gains = {tree: worth((*arboretum, tree)) - worth(arboretum) for tree in every}
            found = {each.tree: each.gain for each in placements(arboretum, hand)}
            assert found == {tree: gain for tree, gain in gains.items() if gain}
            gaining += len(found)
    assert gaining > 300
