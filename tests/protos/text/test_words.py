"""The rules import nothing, so they have their own few words. These must be the same."""

import pytest

from arboretum.record.following import cards_in_play as cards_in_a_record
from arboretum.text import species, words
from arboretum_server.notation.moves import write_action
from arboretum_server.notation.refusals import worded
from arboretum_server.rules.cards import PLAYER_COUNTS, Species, cards_in_play
from arboretum_server.rules.refusals import NotYourTurn
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions, require_turn
from arboretum_server.views.cards import CARDS, SPECIES
from tests.support.tables import random_game
from tests.support.views import view_of


def test_the_species_have_the_rules_letters_and_names():
    in_the_rules = [(kind.value, kind.name.replace("_", " ").title()) for kind in Species]
    assert list(species.NAMES.items()) == in_the_rules
    assert [(words.LETTERS[kind], words.species(kind)) for kind in SPECIES.values()] == in_the_rules


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_a_game_uses_the_rules_cards(players):
    cards = cards_in_play(players)
    written = [words.card(CARDS[card]) for card in cards]
    assert written == list(map(str, cards)) == cards_in_a_record(players)


def test_actions_and_steps_have_the_servers_words():
    for game in [game for _, game in random_game(1, players=2) if game.turn][:12]:
        mover = game.turn.seat
        view = view_of(game, mover)
        written = map(write_action, legal_actions(see(game, mover)))
        assert list(map(words.action, view.legal_actions)) == list(written)
        with pytest.raises(NotYourTurn) as refused:
            require_turn(see(game, 3 - mover))
        assert words.TASKS[view.turn.step] in worded(refused.value)


@pytest.mark.parametrize(
    ("name", "width"),
    [
        *(
            ("ana", 3),
            ("Müller", 6),
            ("e\u0301", 1),
            ("木村", 4),
            ("한글", 4),
            ("किताब", 5),
            ("น้ำ", 2),
        ),
        *((emoji, 2) for emoji in ("🌳", "🇵🇹", "❤️", "🏳️‍🌈", "👍🏽", "👩‍🌾")),
    ],
)
def test_a_name_is_as_wide_as_a_terminal_draws_it(name, width):
    assert words.cell_len(name) == width
