"""One game of a match. It depends only on the match's terms and its own number."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from arboretum.programs.faults import Fault, FaultKind
from arboretum.programs.program import PlacementsWanted, Program
from arboretum.record.model import Record
from arboretum.record.shuffle import shuffle
from arboretum.record.unicode import escaped
from arboretum.record.writing import write
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.game_service_pb2 import Placement
from arboretum_server.bots import STAND_IN
from arboretum_server.bots.arena.contestants import BUILT_IN, Contestant
from arboretum_server.notation.exporting import record_of
from arboretum_server.notation.names import Profile
from arboretum_server.notation.refusals import worded
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Command, Deal, Leave, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Cause, Created, Event
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.placements import placements
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Label, Options, Origin, Person, Setup
from arboretum_server.rules.sight import Hindsight, see
from arboretum_server.views import cards, scores
from arboretum_server.views.game import game_view
from arboretum_server.views.programs import example_lines, update_for
from arboretum_server.views.updates import Update

_HOST = Person("arena")


class Terms(NamedTuple):
    contestants: tuple[Contestant, ...]
    seed: str
    options: Options = Options()
    timeout: float = 10.0
    """Seconds for each answer of an outside program."""
    examples: bool = False
    """Whether each outcome has its training examples."""


class Showing(NamedTuple):
    """How one contestant did in one game."""

    won: float
    """Those who share a win get equal parts of it."""
    score: int | None
    """None if the game wasn't scored, or the contestant was put out."""
    turn_seconds: tuple[float, ...]
    fault: tuple[FaultKind, str] | None


class Outcome(NamedTuple):
    number: int
    showings: tuple[Showing, ...]
    """In the order of the contestants."""
    record: str
    examples: str = ""
    """In JSON Lines."""


Programs = Mapping[Contestant, Program]


@contextmanager
def programs_of(terms: Terms) -> Iterator[Programs]:
    """The outside programs, for games that are played one after another."""
    programs = {
        each: Program(each.command, terms.timeout, on_stderr=partial(_pass_on, each.name))
        for each in terms.contestants
        if each.command
    }
    with ExitStack() as running:
        for program in programs.values():
            running.callback(program.close)
        yield programs
        for program in programs.values():
            program.close(patiently=True)


def _pass_on(name: str, line: str) -> None:
    with suppress(OSError):  # The match goes on, even if nobody reads this any more.
        sys.stderr.write(f"{name}: {escaped(line.expandtabs(4))}\n")


def play_game(terms: Terms, number: int, programs: Programs | None = None) -> Outcome:
    """Games count from 1. Those in a row share a deal, and everyone moves on a seat each time."""
    if programs is None:
        with programs_of(terms) as own:
            return play_game(terms, number, own)
    return _Sitting(terms, number).play(programs)


class _Sitting:
    def __init__(self, terms: Terms, number: int) -> None:
        self._terms, self._number, self._id = terms, number, f"arena-{number}"
        players = len(terms.contestants)
        deal, shift = divmod(number - 1, players)
        self._seated = {n + 1: terms.contestants[(n - shift) % players] for n in range(players)}
        seed = f"{terms.seed}-{deal + 1}".encode(errors="surrogateescape")
        labels = tuple(Label(each.name) for each in self._seated.values())
        created = Created(Setup(_HOST, labels, terms.options, origin=Origin.SEEDED, seed=seed))
        self._game = fold([created])
        self._events: list[tuple[int, Event]] = [(time.time_ns() // 10**6, created)]
        deck, starter = shuffle(cards_in_play(players), seed, [b""] * players)
        self._do(Deal(tuple(deck), starter))
        self._seconds: dict[int, dict[int, float]] = {seat: {} for seat in self._seated}
        self._faults: dict[int, tuple[FaultKind, str]] = {}

    def play(self, programs: Programs) -> Outcome:
        while turn := self._game.turn:
            program = programs.get(self._seated[turn.seat])
            if turn.seat in self._faults:
                self._move_by(STAND_IN, turn.seat)
            elif fault := self._try_move(turn.seat, turn.number, program):
                self._faults[turn.seat] = fault
                late = fault[0] is FaultKind.TIMEOUT
                self._do(Leave(turn.seat, Cause.TIMED_OUT if late else Cause.RESIGNED))
        for program in programs.values():
            program.end_game(self._id)
        seat_of = {each: seat for seat, each in self._seated.items()}
        showings = tuple(self._showing(seat_of[each]) for each in self._terms.contestants)
        record = self._record()
        lines = example_lines(replace(record, game_id=self._id)) if self._terms.examples else ()
        examples = "".join(f"{line}\n" for line in lines)
        return Outcome(self._number, showings, write(record), examples)

    def _try_move(
        self, seat: int, turn: int, program: Program | None
    ) -> tuple[FaultKind, str] | None:
        clock = time.monotonic if program else time.process_time
        view = game_view(self._report(seat)) if program else None
        started = clock()
        try:
            if program and view:
                self._move_by_program(program, seat, view)
            else:
                self._move_by(self._seated[seat].level, seat)
        except Refusal as refusal:
            return FaultKind.ILLEGAL_MOVE, worded(refusal)
        except Fault as fault:
            return fault.kind, fault.why
        self._seconds[seat][turn] = self._seconds[seat].get(turn, 0) + clock() - started
        return None

    def _move_by_program(self, program: Program, seat: int, view: GameView) -> None:
        try:
            answer = program.ask(view)
        except PlacementsWanted:
            own = self._game.seat(seat)
            found = [
                Placement(tree=cards.tree(tree), gain=gain, paths=map(scores.path, paths))
                for tree, gain, paths in placements(own.arboretum, own.hand)
            ]
            answer = program.ask(view, found)
        try:
            self._do(Play(seat, (cards.read_action(answer.action),)))
        except Refusal as refusal:
            raise program.reject(answer, worded(refusal)) from None

    def _move_by(self, level: str, seat: int) -> None:
        # Random hashes its seed, so nothing of the deck can be told from its numbers.
        chance = Random(ascii(("bot", self._terms.seed, self._number, len(self._events))))
        self._do(Play(seat, BUILT_IN[level](see(self._game, seat), chance)))

    def _do(self, command: Command) -> None:
        events = decide(self._game, command)
        self._game = fold(events, self._game)
        self._events += [(time.time_ns() // 10**6, event) for event in events]

    def _report(self, seat: int) -> Update:
        names = {_HOST: Profile(_HOST.account)}
        return update_for(seat, self._id, self._game, self._events, names)

    def _showing(self, seat: int) -> Showing:
        result, fault = self._game.result, self._faults.get(seat)
        assert result is not None, "the game is over"
        return Showing(
            won=(result.ranks[seat - 1] == 1) / result.ranks.count(1),
            score=result.scores[seat - 1].total if result.scores and not fault else None,
            turn_seconds=tuple(self._seconds[seat].values()),
            fault=fault,
        )

    def _record(self) -> Record:
        seen = [(moment, see(event, Hindsight.OPEN)) for moment, event in self._events]
        names = [each.name for each in self._seated.values()]
        return record_of("", see(self._game, Hindsight.OPEN), seen, names)
