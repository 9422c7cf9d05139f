"""Trying the costly decisions of one's reviewed games again, for `puzzle --mistakes`."""

from itertools import islice

import typer

from arboretum.text import insights, table, words
from arboretum.text import review as render
from arboretum.text.words import Heading
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.insight_service_pb2 import INSIGHT_LIST_MISTAKES, InsightGame
from arboretum.v1.review_service_pb2 import (
    DECISION_KIND_PLANT_AND_DISCARD,
    MOVE_VERDICT_BEST,
    MOVE_VERDICT_BETTER,
    JudgeMoveResponse,
    Mistake,
)
from arboretum_client import sdk
from arboretum_client.cli.commands.review import wait_for
from arboretum_client.cli.exit_codes import Exit
from arboretum_client.cli.output import hint, on_terminal, report_error, say, say_json
from arboretum_client.shared.errors import UsageError

_COMMAND = "arboretum puzzle --mistakes"


def try_mistake(client: sdk.Client, number: int, move: str, give_up: bool, as_json: bool) -> None:
    """`number` counts the open mistakes from 1, those of the latest game first."""
    if not (found := _open_mistake(client, number)):
        if number > 1 or move or give_up:
            raise UsageError(f"You have no open mistake number {number}. See: {_COMMAND}")
        return hint("You have no mistake to try again. To find some: arboretum insights --review 3")
    game, mistake = found
    if move:
        judged = client.reviews.judge(game.game_id, mistake.revision, move, game.seat)
        say_json(judged) if as_json else say(*_verdict(judged))
        raise typer.Exit(0 if judged.verdict == MOVE_VERDICT_BEST else Exit.REFUSED)
    if as_json:
        return say_json(mistake)
    if give_up:
        return say(*_solution(mistake))
    # Unlike the mistake's own view, this one marks where a tree may go.
    view = client.reviews.decision(game.game_id, mistake.revision, game.seat).game
    say(*_position(game, mistake, view))
    solved = on_terminal() and _ask(client, game, mistake)
    if not on_terminal():
        hint(f"To answer: {_COMMAND} {number} {_form(mistake)}")
    if (left := client.insights.get().open_mistakes) >= (following := number + (not solved)):
        hint(f"{left:,} to go. For another: {_COMMAND} {following}")
    return None


def _open_mistake(client: sdk.Client, number: int) -> tuple[InsightGame, Mistake] | None:
    games = client.insights.games(INSIGHT_LIST_MISTAKES)
    every = ((game, each) for game in games for each in game.mistakes if not each.solved)
    for game, wanted in islice(every, number - 1, None):
        # A review that a restore has lost is made again, and may then find other mistakes.
        for mistake in wait_for(client.reviews.follow(game.game_id, game.seat)).mistakes:
            if mistake.revision == wanted.revision:
                return game, mistake
    return None


def _ask(client: sdk.Client, game: InsightGame, mistake: Mistake) -> bool:
    hint(f'Type "{_form(mistake)}", or "give up". An empty line leaves.')
    while move := input("> ").strip():
        if move.lower() == "give up":
            say(*_solution(mistake))
            break
        try:
            judged = client.reviews.judge(game.game_id, mistake.revision, move, game.seat)
        except (sdk.Refused, sdk.InvalidRequest) as error:
            report_error(error)
            continue
        say(*_verdict(judged))
        if judged.verdict == MOVE_VERDICT_BEST:
            return True
    return False


def _form(mistake: Mistake) -> str:
    plants = mistake.kind == DECISION_KIND_PLANT_AND_DISCARD
    return "plant CARD at X,Y, discard CARD" if plants else "draw SOURCE"


def _position(game: InsightGame, mistake: Mistake, view: GameView) -> list[str]:
    lines: list[str] = [
        Heading(f"Game {game.game_id} against {insights.against(game)}, {insights.day(game)}"),
        f"Turn {mistake.turn}, {render.decision(mistake)}. "
        f"The deck has {words.count(view.deck_size, 'card')}.",
    ]
    for seat in table.viewer_last(view):
        lines += ["", Heading(table.seat_title(view, seat)), *table.grid(seat), table.pile(seat)]
        lines += table.seat_notes(view, seat)
    task = f'You played "{render.move(mistake.played, view)}". Find a better move.'
    return [*lines, "", *table.hand(view), "", Heading(task)]


def _verdict(judged: JudgeMoveResponse) -> list[str]:
    """The reasons against a poor move would give the better one away."""
    good = judged.verdict in (MOVE_VERDICT_BEST, MOVE_VERDICT_BETTER)
    return [judged.text, *render.why(judged.reasons if good else [])]


def _solution(mistake: Mistake) -> list[str]:
    stays = "It stays among your mistakes until you have got it right."
    return [render.verdict(mistake), *render.why(mistake.reasons), stays]
