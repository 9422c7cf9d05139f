from arboretum.text.story import story
from arboretum.v1.events_pb2 import Event
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.events import Cause, Discarded, Drew, Left, Planted
from arboretum_server.rules.evolve import fold
from tests.support.tables import card, dealt
from tests.support.views import view_of

START = dealt("C1 C2", "D1 D2", deck="O1 O2 M3")


def test_a_run_of_one_players_actions_is_one_sentence_and_an_unknown_event_is_none():
    events = [
        Drew(2, card("O1"), None),
        Drew(2, card("O2"), None),
        Planted(2, card("O1"), Cell(0, 0)),
        Discarded(2, card("W1")),
        Drew(1, card("W1"), 2),
        Drew(1, card("M3"), None),
        Left(2, Cause.TIMED_OUT),
    ]
    game = view_of(fold(START), 1, events)
    first, *rest = game.recent_events
    assert story([first, Event(), *rest], game) == [
        "ben drew twice from the deck, planted O1 at 0,0 and discarded W1.",
        "You took W1 from pile 2 and drew M3 from the deck.",
        "ben ran out of time.",
    ]


def test_ones_own_two_draws_from_the_deck_are_one_deed():
    game = view_of(fold(START), 1, [Drew(1, card("O1"), None), Drew(1, card("O2"), None)])
    assert story(game.recent_events, game) == ["You drew O1 and O2 from the deck."]


def test_the_viewer_is_you_unless_the_story_is_impersonal():
    game = view_of(fold(START), 1, START[-1:])
    assert story(game.recent_events, game) == ["The cards were dealt, with you to start."]
    assert story(game.recent_events, game, personal=False) == [
        "The cards were dealt, with ana to start."
    ]
