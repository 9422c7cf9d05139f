"""`puzzle`."""

import re
import textwrap
from typing import Annotated

import typer

from arboretum.text import table, words
from arboretum.text.sheet import result_sheet
from arboretum.text.words import Heading
from arboretum.v1 import puzzle_service_pb2 as pb
from arboretum.v1.game_pb2 import STEP_PLANT
from arboretum_client import sdk
from arboretum_client.cli import options, session
from arboretum_client.cli.commands.mistakes import try_mistake
from arboretum_client.cli.exit_codes import Exit
from arboretum_client.cli.output import hint, on_terminal, report_error, say, say_json, width
from arboretum_client.shared.errors import UsageError

_THEMES = {
    "keep": pb.PUZZLE_THEME_KEEP_THE_RIGHT,
    "deny": pb.PUZZLE_THEME_DENY,
    "one-against-eight": pb.PUZZLE_THEME_ONE_AGAINST_EIGHT,
    "tie-break": pb.PUZZLE_THEME_TIE_BREAK,
}


def puzzle(
    typed: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NUMBER] [MOVE]", help="By default, the puzzle of the day."),
    ] = None,
    following: Annotated[
        bool, typer.Option("--next", help="The next puzzle. With an account, one that suits you.")
    ] = False,
    theme: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"The next one of a theme: {', '.join(_THEMES)}."),
    ] = None,
    give_up: Annotated[bool, typer.Option("--give-up", help="Show a solution.")] = False,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="A costly decision of your reviewed games instead.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Find the move that wins a game's last turn. It needs no account.

    \b
      arboretum puzzle                                  the puzzle of the day
      arboretum puzzle --next                           one that suits you
      arboretum puzzle 7 plant O5 at 1,0, discard W2    try a move
      arboretum puzzle 7 --give-up
      arboretum puzzle --mistakes                       try one of your own mistakes again

    On a terminal it asks for your move. A move that doesn't win ends with exit code 1.
    """
    number, move = _number_and_move(typed or [])
    wanted = pb.PUZZLE_THEME_UNSPECIFIED
    if theme is not None:
        following, wanted = True, options.one_of(_THEMES, theme, "theme called")
    if bool(move) + give_up + following > 1:
        raise UsageError("Give only one of a move, --give-up, and --next or --theme.")
    if mistakes:
        if following:
            raise UsageError("--next and --theme aren't for mistakes. Give a number instead.")
        with session.log_in(server, account) as client:
            return try_mistake(client, number or 1, move, give_up, as_json)
    with session.visit(server, account) as client:
        if move or give_up:
            puzzles = client.puzzles
            answer = puzzles.give_up(number) if give_up else puzzles.attempt(number, move)
            say_json(answer) if as_json else say(*_answer(answer, given_up=give_up))
            raise typer.Exit(0 if answer.solved or give_up else Exit.REFUSED)
        found = client.puzzles.next(number, wanted) if following else client.puzzles.get(number)
        if as_json:
            return say_json(found)
        say(*_position(found.puzzle))
        if not on_terminal():
            return hint(f"To answer: arboretum puzzle {found.puzzle.number} {_form(found.puzzle)}")
        _ask(client, found.puzzle)
    only = "--next" if theme is None else f"--theme {theme}"
    return hint(f"For another: arboretum puzzle {found.puzzle.number} {only}")


def _number_and_move(typed: list[str]) -> tuple[int, str]:
    if unknown := [word for word in typed if word.startswith("--")]:
        raise UsageError(f"There is no option {unknown[0]}. For help: arboretum puzzle --help")
    if not typed or not re.fullmatch("-?[0-9]+", typed[0]):
        return 0, " ".join(typed)
    if not re.fullmatch("[0-9]{1,9}", typed[0]):
        raise UsageError(f"There is no puzzle {typed[0]}. They are counted from 1.")
    return int(typed[0]), " ".join(typed[1:])


def _ask(client: sdk.Client, asked: pb.Puzzle) -> None:
    hint(f'Type "{_form(asked)}", or "give up". An empty line leaves.')
    while move := input("> ").strip():
        given_up, puzzles = move.lower() == "give up", client.puzzles
        try:
            answer = (
                puzzles.give_up(asked.number) if given_up else puzzles.attempt(asked.number, move)
            )
        except (sdk.Refused, sdk.InvalidRequest) as error:
            report_error(error)
            continue
        say(*_answer(answer, given_up=given_up))
        if answer.solved or given_up:
            return


def _form(asked: pb.Puzzle) -> str:
    rest = "plant CARD at X,Y, discard CARD"
    return rest if asked.game.turn.step == STEP_PLANT else f"draw pile N, {rest}"


def _position(shown: pb.Puzzle) -> list[str]:
    game = shown.game
    title = f"Puzzle {shown.number}, {_grade(shown.grade)}"
    notes = ["the puzzle of the day"] * shown.daily + ["you have solved it"] * shown.solved
    lines = [
        Heading(f"{title} ({'; '.join(notes)})" if notes else title),
        *filter(None, [shown.url]),
    ]
    for seat in table.viewer_last(game):
        lines += ["", Heading(table.seat_title(game, seat))]
        lines += [*table.grid(seat), table.pile(seat), *table.paths(seat)]
    rows = [("", "You", "Opponent")]
    for kind in game.species:
        held = (words.cards(c for c in seat.hand if c.species == kind) for seat in game.seats)
        rows.append((words.species(kind), next(held) or "-", next(held) or "-"))
    lines += ["", Heading("Hands"), *(f"  {row}" for row in words.columns(rows))]
    task = "Plant" if game.turn.step == STEP_PLANT else "Draw your second card from a pile, plant"
    known = "The deck is empty, so your opponent holds every card that you can't see."
    return [*lines, "", known, Heading(f"This is the last turn. {task} and discard to win.")]


def _answer(answer: pb.TryPuzzleResponse, *, given_up: bool) -> list[str]:
    verdict = "A solution" if given_up else "Solved" if answer.solved else "Not solved"
    lines = [*result_sheet(answer.game)[:-1]]
    lines += [Heading(f"{verdict}: {', '.join(map(words.action, answer.actions))}")]
    lines += textwrap.wrap(answer.explanation, min(width() or 100, 100))
    if answer.HasField("progress") and (answer.solved or given_up):
        done = answer.progress
        lines.append(
            f"You have solved {done.solved} of {done.total:,}, "
            f"{done.at_first_try} at the first try. The next will be {_grade(done.grade)}."
        )
    return lines


def _grade(grade: pb.PuzzleGrade.ValueType) -> str:
    return pb.PuzzleGrade.Name(grade).removeprefix("PUZZLE_GRADE_").lower()
