"""PuzzleService."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from arboretum.text.language import phrase, tr
from arboretum.v1 import puzzle_service_pb2 as pb
from arboretum.v1.game_pb2 import GameView
from arboretum_server import limits
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.requests import known
from arboretum_server.links import Links
from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.names import Profile
from arboretum_server.puzzles import collection, explaining
from arboretum_server.puzzles.collection import NOBODY, Puzzle
from arboretum_server.puzzles.progress import Attempts, Outcome, Progress, next_puzzle
from arboretum_server.puzzles.search import SOLVER, Proof, Theme, after, is_won, prove, result_of
from arboretum_server.refusals import IncompleteMove, InvalidRequest
from arboretum_server.rules.commands import Action, Draw
from arboretum_server.rules.game import Game, Place, Step
from arboretum_server.rules.placements import placements
from arboretum_server.rules.setup import Label
from arboretum_server.rules.sight import see
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.rates import Rates
from arboretum_server.views import cards, scores
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update

_THEMES = {theme: pb.PuzzleTheme.Value(f"PUZZLE_THEME_{theme.name}") for theme in Theme}
_ASKED_FOR: dict[int, Theme | None] = {0: None} | {n: theme for theme, n in _THEMES.items()}


@dataclass
class PuzzleHandlers:
    attempts: Attempts
    rates: Rates
    links: Links
    clock: Callable[[], int]

    async def get(self, request: pb.GetPuzzleRequest, call: Call) -> pb.GetPuzzleResponse:
        await self._spend(call)
        theme = known(_ASKED_FOR, request.theme, phrase("This server has no such theme."))
        if theme and not request.next:
            raise InvalidRequest(phrase("A theme can be chosen only for the next puzzle."))
        puzzle, progress = self._numbered(request.number), await self._progress(call)
        if request.next:
            puzzle = next_puzzle(request.number, theme, progress)
        game = after(puzzle.game, [Draw(request.after_pile)]) if request.after_pile else puzzle.game
        message = pb.Puzzle(
            number=puzzle.number,
            game=_view(game),
            grade=pb.PuzzleGrade.Value(f"PUZZLE_GRADE_{puzzle.grade.name}"),
            themes=[_THEMES[each] for each in puzzle.themes],
            daily=puzzle == self._numbered(0),
            url=self.links.puzzle(puzzle.number),
            solved=progress is not None and puzzle.number in progress.solved,
        )
        if game.turn and game.turn.step is Step.PLANT:
            own = game.seat(SOLVER)
            for tree, gain, paths in placements(own.arboretum, own.hand):
                message.placements.add(
                    tree=cards.tree(tree), gain=gain, paths=map(scores.path, paths)
                )
        return pb.GetPuzzleResponse(puzzle=message, progress=_summary(progress))

    async def attempt(self, request: pb.TryPuzzleRequest, call: Call) -> pb.TryPuzzleResponse:
        await self._spend(call)
        puzzle = self._numbered(request.number)
        actions = _actions(request, puzzle)
        game = after(puzzle.game, actions)
        if not (result := game.result):
            raise IncompleteMove(
                phrase("Give the whole rest of the turn at once, ending with the discard.")
            )
        said, outcome = [explaining.outcome(result)], Outcome.MISSED
        if is_won(result):
            obvious = _proof(puzzle).obvious
            said += explaining.why_it_wins(result, result_of(puzzle.game, obvious), obvious)
            outcome = Outcome.SHOWN if request.give_up else Outcome.SOLVED
        caller = call.visitor.caller
        if caller and (not caller.scope or caller.scope.plays):
            await self.attempts.add(caller.person, puzzle.number, outcome)
        return pb.TryPuzzleResponse(
            solved=outcome is Outcome.SOLVED,
            explanation=" ".join(said),
            actions=map(cards.action, actions),
            game=_view(game),
            progress=_summary(await self._progress(call)),
        )

    def _numbered(self, number: int) -> Puzzle:
        return collection.numbered(number) if number else collection.of_the_day(self.clock())

    async def _spend(self, call: Call) -> None:
        person = call.visitor.person
        await self.rates.spend("costly", person.account if person else call.address)

    async def _progress(self, call: Call) -> Progress | None:
        person = call.visitor.person
        return await self.attempts.progress(person) if person else None


@cache
def _proof(puzzle: Puzzle) -> Proof:
    proof = prove(puzzle.game)
    assert proof is not None, "a test proves every puzzle"
    return proof


def _actions(request: pb.TryPuzzleRequest, puzzle: Puzzle) -> tuple[Action, ...]:
    if bool(request.actions) + bool(request.text) + request.give_up != 1:
        raise InvalidRequest(
            phrase("Give a move, as either actions or a text, or give up. Do only one of those.")
        )
    limits.MOVE_TEXT.check(request.text)
    limits.ACTIONS.check(request.actions)
    if request.give_up:
        return _proof(puzzle).solution
    if request.text:
        return read_moves(request.text, see(puzzle.game, SOLVER), _names())
    return tuple(map(cards.read_action, request.actions))


def _names() -> list[str]:
    # Translators: the names of a puzzle's two seats.
    return [tr("Solver"), tr("Opponent")]


def _view(game: Game) -> GameView:
    seen = see(game._replace(places=tuple(Place(Label(name)) for name in _names())), SOLVER)
    view = game_view(Update("", StreamPosition(0, ""), seen, (), (), {NOBODY: Profile("")}))
    view.setup.ClearField("creator")
    return view


def _summary(progress: Progress | None) -> pb.PuzzleProgress | None:
    if progress is None:
        return None
    return pb.PuzzleProgress(
        solved=len(progress.solved),
        at_first_try=list(progress.first.values()).count(Outcome.SOLVED),
        total=len(collection.puzzles()),
        grade=pb.PuzzleGrade.Value(f"PUZZLE_GRADE_{progress.grade.name}"),
    )
