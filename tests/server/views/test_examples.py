"""A training example's view is the one that a program is sent, as far as a record holds it."""

import json
from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from arboretum.record.reading import read
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum.v1.replay_service_pb2 import Source
from arboretum_server.bots.arena.games import play_game
from arboretum_server.rules.events import Left, Move
from arboretum_server.views.cards import CARDS
from arboretum_server.views.programs import example_lines, examples
from tests.server.bots.arena.support import program, terms
from tests.support.calls import parts_of
from tests.support.records import shuffled_game, text_of
from tests.support.service import play_on, refused, start_game


def without(names, value):
    if isinstance(value, dict):
        return {key: without(names, part) for key, part in value.items() if key not in names}
    return [without(names, part) for part in value] if isinstance(value, list) else value


def test_the_lines_hold_what_a_program_was_sent_in_the_arena_and_what_it_answered(tmp_path):
    sent = tmp_path / "sent"
    record = play_game(terms("random", program("spy", sent)), 1).record
    views = [json.loads(line) for line in sent.read_text().splitlines()]
    lines = [json.loads(line) for line in example_lines(read(record))]
    assert [line["number"] for line in lines] == list(range(1, len(lines) + 1))

    its = [line for line in lines if line["view"]["viewerSeat"] == 2]
    unheld = ("id", "time", "creator")
    assert without(unheld, [line["view"] for line in its]) == without(unheld, views)
    assert [line["action"] for line in its] == [view["legalActions"][0] for view in views]
    for line in lines:
        totals = {each["seat"]: each["total"] for each in line["result"]["players"]}
        assert totals == read(record).scores


def test_a_served_games_examples_are_what_each_seat_was_given(ana, ben, cam):
    game_id, chance, given = start_game(ana, ben, takebacks=False), Random(1), []
    while (game := ana.get(game_id)).status != STATUS_ENDED:
        mover = (ana, ben)[game.turn.seat - 1]
        view = mover.get(game_id)
        given.append((view, chance.choice(view.legal_actions)))
        mover.submit(*given[-1])

    def held(view):
        fields = MessageToDict(view)
        fields["recentEvents"] = [e for e in fields["recentEvents"] if "joined" not in e]
        unheld = ("tag", "time", "revision", "creator", "accountId", "randomValue", "expireTime")
        return without(unheld, fields)

    found = cam.replays.examples(game_id)
    assert [(held(e.view), e.action) for e in found] == [(held(v), act) for v, act in given]
    assert all(each.result == game.result for each in found)
    assert found == cam.replays.examples(Source(record=cam.replays.export(game_id).text))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_view_holds_no_card_that_its_seat_had_not_seen(players):
    record = read(text_of(shuffled_game(players, players)))
    names = {(card.species, card.value): str(name) for name, card in CARDS.items()}
    public = {card for pile in record.piles.values() for card in pile}
    own = {seat: set(hand) for seat, hand in record.hands.items()}
    steps = [step for turn in record.turns for step in turn.steps]
    for example, step in zip(examples(record), steps, strict=True):
        seat = example.view.viewer_seat
        shown = {names[card.species, card.value] for card in parts_of(example.view, "Card")}
        assert own[seat] <= shown | public
        assert shown <= own[seat] | public
        assert not example.view.seed
        assert example.action in example.view.legal_actions
        own[seat] |= set(step.cards)
        public |= {word for word in step.text.split() if word in names.values()}


def test_a_stand_ins_moves_are_left_out():
    log = shuffled_game(3, 4, leaving=0.01)
    gone, chosen, stood_in = set(), [], 0
    for event in log:
        if isinstance(event, Left):
            gone.add(event.seat)
        elif isinstance(event, Move) and event.seat in gone:
            stood_in += 1
        elif isinstance(event, Move):
            chosen.append(event.seat)
    assert stood_in
    assert [each.view.viewer_seat for each in examples(read(text_of(log)))] == chosen


def test_moves_that_were_taken_back_are_left_out_and_a_game_needs_a_result(ana, ben):
    game_id = start_game(ana, ben, takebacks=True)
    play_on([ana, ben], game_id, actions=4)
    ana.take_back(game_id)
    ben.take_back(game_id)
    while ana.get(game_id).turn.seat == 1:
        play_on([ana, ben], game_id, actions=1, seed=1)
    for source in (game_id, Source(record=ana.replays.export(game_id).text)):
        with refused("STILL_RUNNING"):
            ana.replays.examples(source)
    ben.resign(game_id)
    assert [each.view.turn.step for each in ana.replays.examples(game_id)] == [1, 2, 3, 4]

    called_off = start_game(ana, ben)
    play_on([ana, ben], called_off, actions=4)
    ana.call_off(called_off)
    ben.call_off(called_off)
    assert not ana.replays.examples(called_off)
