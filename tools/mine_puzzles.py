"""Finds puzzles in games between two `medium` bots, and adds them to the end of the collection.

    python -m tools.mine_puzzles --seed 2 --count 100

A game gives one puzzle at most. For speed, the bots play on their compiled table and weigh only
their likeliest cells. The rules engine proves each puzzle.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from arboretum_server.bots import medium
from arboretum_server.bots.fast.heuristic import weigh_moves
from arboretum_server.bots.fast.jit import Array, Record, entry, records
from arboretum_server.bots.fast.layout import (
    CELLS,
    CHOICES,
    DECK,
    FIRST_DRAW,
    NO_CARD,
    PLANT,
    POINTS,
    ROW,
    TABLE,
)
from arboretum_server.bots.fast.loading import load
from arboretum_server.bots.fast.placements import EVERY, best_choice, list_placements
from arboretum_server.bots.fast.policy import QUICK_CELLS
from arboretum_server.bots.fast.prospects import look
from arboretum_server.bots.fast.table import flip, plant, play, score, uproot
from arboretum_server.bots.fast.weights import Weights
from arboretum_server.puzzles import collection
from arboretum_server.puzzles.search import MOST_THAT_WIN, Proof, prove
from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import HAND_SIZE, cards_in_play
from arboretum_server.rules.game import Game, Seat, Step, Turn
from arboretum_server.rules.sight import View

NO_WIN, EASY_WIN, HIDDEN_WIN = range(3)

_FEW_CARDS = 10
_CARDS = cards_in_play(2)
_FIRST_TURN = Turn(1, 1, Step.FIRST_DRAW)


@entry
def _play_on(t: Record, weights: Weights, choices: Record) -> None:
    """Until the last planting is due, or a turn begins with a small, odd deck."""
    while True:
        weigh_moves(t, weights, choices, QUICK_CELLS)
        play(t, choices.move[best_choice(choices)])
        if t.step == PLANT and not t.deck_size:
            return
        if t.step == FIRST_DRAW and t.deck_size % 2 and t.deck_size < _FEW_CARDS:
            return


@entry
def _kind_of_win(t: Record, choices: Record) -> int:
    """Of the last planting. This is only a quick filter, which spares the rules most positions."""
    me, most, most_that_wins, wins = t.seat, -1, -1, 0
    look(t, me, False)
    list_placements(t, choices, EVERY)
    for at in range(choices.placements):
        planted = choices.placement[at] & NO_CARD
        plant(t, me, planted, choices.placement[at] >> 14)
        points = 0
        for species in range(t.species):
            points += t.outlook[me, species, POINTS]
        most = max(most, points)
        for held in range(choices.cards):
            if choices.card[held] != planted:
                flip(t, me, choices.card[held])
                score(t)
                flip(t, me, choices.card[held])
                if t.won[me] == 1:
                    most_that_wins, wins = max(most_that_wins, points), wins + 1
        uproot(t, me)
    easy = most_that_wins == most or wins > MOST_THAT_WIN * choices.placements * (choices.cards - 1)
    return NO_WIN if not wins else EASY_WIN if easy else HIDDEN_WIN


def last_turns(chance: Random) -> Iterator[Game]:
    """Plays one game, and gives those of its last turns that look like puzzles.

    The bots hardly ever leave one card in the deck, which the kind with a draw needs. So the game
    is also finished from each small, odd deck with every card drawn from it.
    """
    cards = chance.sample(_CARDS, len(_CARDS))
    hands, deck = (cards[:HAND_SIZE], cards[HAND_SIZE : 2 * HAND_SIZE]), cards[2 * HAND_SIZE :]
    dealt = collection.last_turn(Seat(), Seat())._replace(
        seats=tuple(Seat(tuple(hand)) for hand in hands), deck=tuple(deck), turn=_FIRST_TURN
    )
    tables, choices = load(View(dealt, None)), records(CHOICES, 1)[0]
    table = tables[0]
    table["deck"][: len(deck)] = [_CARDS.index(card) for card in deck]
    while True:
        _play_on(table, medium.weights(2), choices)
        if not table["deck_size"]:
            break
        yield from _from_the_deck(_copy(tables), choices)
    if _kind_of_win(table, choices) == HIDDEN_WIN:
        yield _game(table)


def _from_the_deck(tables: Array, choices: Record) -> Iterator[Game]:
    table = tables[0]
    play(table, DECK)
    while table["deck_size"]:
        play(table, DECK)
        _play_on(table, medium.weights(2), choices)
        play(table, DECK)
    found = []
    for pile in (1, 2):
        if table["pile_size"][pile - 1]:
            play(drawn := _copy(tables)[0], pile)
            found.append((_kind_of_win(drawn, choices), drawn))
    if {kind for kind, _ in found} == {NO_WIN, HIDDEN_WIN}:
        yield _game(table)
    yield from (_game(drawn) for kind, drawn in found if kind == HIDDEN_WIN)


def _copy(tables: Array) -> Array:
    copies = records(TABLE, 1)
    copies[:] = tables
    return copies


def _game(table: Record) -> Game:
    return collection.last_turn(_seat(table, table["seat"]), _seat(table, 1 - table["seat"]))


def _seat(table: Record, seat: int) -> Seat:
    held, trees = table["hand"][seat].tolist(), table["trees"][seat]
    hand = tuple(card for at, card in enumerate(_CARDS) if held[at >> 3] >> (at & 7) & 1)
    planted = zip(table["tree_card"][seat, :trees], table["tree_cell"][seat, :trees], strict=True)
    pile = tuple(_CARDS[card] for card in table["pile"][seat, : table["pile_size"][seat]])
    return Seat(hand, (), tuple(Tree(_CARDS[card], _cell(int(at))) for card, at in planted), pile)


def _cell(index: int) -> Cell:
    y, x = divmod((index + CELLS // 2 + ROW // 2) % CELLS, ROW)
    return Cell(x - ROW // 2, y - ROW // 2)


def mine(seed: int, wanted: int) -> Iterator[tuple[Game, Proof]]:
    """A third of them begin with a draw."""
    missing = {Step.SECOND_DRAW: wanted // 3, Step.PLANT: wanted - wanted // 3}
    for number in count(1):
        if not any(missing.values()):
            return
        for game in last_turns(Random(f"{seed}-{number}")):
            if game.turn and missing[game.turn.step] and (proof := prove(game)):
                missing[game.turn.step] -= 1
                yield game, proof
                break


def mixed(found: list[tuple[Game, Proof]]) -> list[str]:
    """Each kind of each grade is spread evenly, and the first puzzles are one of each."""
    groups = defaultdict(list)
    for game, proof in found:
        line = collection.write_line(game, proof.grade, proof.themes)
        groups[proof.grade, len(proof.solution)].append(line)
    places = [
        (at / len(lines), group, line)
        for group, lines in groups.items()
        for at, line in enumerate(lines)
    ]
    return [line for *_, line in sorted(places)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, required=True, help="1 gave the first 1,100.")
    parser.add_argument("--count", type=int, required=True, help="How many to add.")
    chosen, path = parser.parse_args(), Path(str(collection.FILE))
    lines, found = path.read_text("ascii").splitlines(), []
    for game, proof in mine(chosen.seed, chosen.count):
        if collection.write_line(game, proof.grade, proof.themes) in lines:
            parser.error(f"the seed {chosen.seed} has been used. Choose another.")
        found.append((game, proof))
        print(f"\r{len(found)} found", end="", flush=True)
    print()
    path.write_text("".join(f"{line}\n" for line in lines + mixed(found)), "ascii", newline="\n")


if __name__ == "__main__":
    main()
