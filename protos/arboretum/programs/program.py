"""A program that plays any number of games, and the processes that this takes."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from arboretum.programs import lines
from arboretum.programs.faults import Fault, FaultKind
from arboretum.programs.lines import Want
from arboretum.programs.process import GRACE_SECONDS, Process
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import STEP_PLANT, GameView
from arboretum.v1.game_service_pb2 import Placement


class PlacementsWanted(Exception):
    """Ask again, with the view's placements."""


@dataclass(eq=False)
class _Instance:
    process: Process
    game_id: str
    """The game that it was last asked about."""
    seat: int
    wants: frozenset[Want] = frozenset()
    busy: bool = True
    rejected: bool = False
    game_over: bool = False


class Answer(NamedTuple):
    action: Action
    question: str
    reply: str
    instance: _Instance


class Program:
    """Each seat in a game gets a process, unless one that has asked to stay alive is free.

    Up to `most` threads may ask at once, about different games. No more processes than that are
    kept: the one that has waited longest is ended to make room.
    """

    def __init__(
        self,
        command: Sequence[str],
        timeout: float,
        *,
        most: int = 1,
        on_stderr: Callable[[str], object] = lambda _: None,
    ) -> None:
        self._command, self._timeout = command, timeout
        self._most, self._on_stderr = most, on_stderr
        self._lock = Lock()
        self._instances: list[_Instance] = []
        """The one that was asked last comes last."""
        self._wants_placements = False
        """Known from an earlier process, since a new one is sent a line before it can say so."""
        self._closed = False

    def ask(self, view: GameView, placements: Sequence[Placement] | None = None) -> Answer:
        """Raises PlacementsWanted, or a Fault, after which another process will be asked."""
        lacking = view.turn.step == STEP_PLANT and placements is None
        if lacking and self._wants_placements:
            raise PlacementsWanted
        question, instance = lines.question(view, placements), None
        try:
            instance = self._take(view.id, view.viewer_seat)
            unasked = instance.process.has_written_more()
            reply = instance.process.ask(question)
            while not isinstance(said := lines.read_reply(reply), Action):
                instance.wants |= said
                self._wants_placements |= Want.PLACEMENTS in said
                if lacking and Want.PLACEMENTS in said:
                    # It already has the line without them, so it is replaced.
                    raise PlacementsWanted
                reply, unasked = instance.process.next_line(), False
            if unasked:
                why = f"It wrote {lines.quoted(reply)} before it was asked. Does it answer twice?"
                raise Fault(FaultKind.ILLEGAL_MOVE, why)
        except BaseException as error:
            if isinstance(error, Fault):
                error.question = question
            self._end(lambda each: each is instance)
            raise
        with self._lock:
            instance.busy = False
        self._end(_is_spent, patiently=True)
        return Answer(said, question, reply, instance)

    def reject(self, answer: Answer, why: str) -> Fault:
        """For an answer that the rules refuse. Its process is asked nothing more."""
        answer.instance.rejected = True
        self._end(_is_spent)
        fault = Fault(FaultKind.ILLEGAL_MOVE, why)
        fault.question = answer.question
        return fault

    def end_game(self, game_id: str) -> None:
        """A process that is still thinking about it is ended once it has answered."""
        with self._lock:
            for each in self._instances:
                each.game_over |= each.game_id == game_id
        self._end(_is_spent, patiently=True)

    def close(self, *, patiently: bool = False) -> None:
        """A question that is still open ends in a Fault."""
        self._closed = True
        self._end(lambda _: True, patiently=patiently)

    def _take(self, game_id: str, seat: int) -> _Instance:
        with self._lock:
            if self._closed:
                raise Fault(FaultKind.CRASH, "It has been stopped.")
            wanted = [each for each in self._instances if not _is_unwanted(each)]
            usable = [each for each in wanted if not each.busy]
            own = [each for each in usable if (each.game_id, each.seat) == (game_id, seat)]
            if fit := own or [each for each in usable if Want.STAY_ALIVE in each.wants]:
                taken = fit[0]
                self._instances.remove(taken)
                taken.game_id, taken.seat, taken.busy, taken.game_over = game_id, seat, True, False
            else:
                if len(wanted) >= self._most:
                    self._instances.remove(usable[0])
                    usable[0].process.close()
                process = Process(self._command, self._timeout, self._on_stderr)
                taken = _Instance(process, game_id, seat)
            self._instances.append(taken)
            return taken

    def _end(self, which: Callable[[_Instance], bool], *, patiently: bool = False) -> None:
        with self._lock:
            ending = list(filter(which, self._instances))
            self._instances = [each for each in self._instances if each not in ending]
        for each in ending:
            each.process.end_input()
        deadline = time.monotonic() + (GRACE_SECONDS if patiently else 0)
        for each in ending:
            each.process.close(max(0, deadline - time.monotonic()))


def _is_unwanted(instance: _Instance) -> bool:
    return instance.rejected or (instance.game_over and Want.STAY_ALIVE not in instance.wants)


def _is_spent(instance: _Instance) -> bool:
    return _is_unwanted(instance) and not instance.busy
