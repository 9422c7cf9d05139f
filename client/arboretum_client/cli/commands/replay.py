"""`replay`."""

from typing import Annotated

import typer

from arboretum.text import frames as render
from arboretum.text.review import turn_notes
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.replay_service_pb2 import Frame, Viewpoint
from arboretum_client.cli import options, session
from arboretum_client.cli.commands.play import Ascii, Plain, full_screen
from arboretum_client.cli.config import fold_case
from arboretum_client.cli.exit_codes import Exit
from arboretum_client.cli.output import say, say_json
from arboretum_client.cli.record_files import finished_reviews, game_or_file
from arboretum_client.shared.errors import UsageError


def replay(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME|FILE", help="A game's id, or a record.", autocompletion=options.my_games
        ),
    ],
    turn: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=10**6, help="Show only the position after this turn."),
    ] = None,
    as_name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Show what this player, or seat, knew then."),
    ] = None,
    spectator: Annotated[bool, typer.Option("--spectator", help="Show no hand.")] = False,
    actions: Annotated[
        bool, typer.Option("--actions", help="When printing, give each action its own step.")
    ] = False,
    plain: Plain = False,
    ascii: Ascii = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Step through a game with the arrow keys. Off a terminal, or with --plain, print it.

    \b
      arboretum replay k3x9
      arboretum replay game.txt --turn 12 --as ben

    A finished game has every hand open. A running one shows only what you may see.
    """
    if as_name and spectator:
        raise UsageError("Give either --as or --spectator, not both.")
    with game_or_file(game, server, account) as (client, source):
        last = client.replays.frame(source)
        viewpoint = Viewpoint(spectator=True) if spectator else None
        if as_name:
            viewpoint = Viewpoint(seat=seat_called(last.game, as_name))
        reviews = finished_reviews(client, source)
        own = client.comments.of_game(source.game_id) if source.game_id else []

        def notes(frame: Frame) -> list[str]:
            if not frame.ends_turn:
                return []
            return [
                *(note for each in reviews for note in turn_notes(each, last.game, frame.turn)),
                *(f"Your comment: {each.text}" for each in own if each.turn == frame.turn),
            ]

        if turn is not None:
            frame = client.replays.frame(source, viewpoint, turn=turn)
            return (
                say_json(frame)
                if as_json
                else say(*render.position(frame, last.turn), *notes(frame))
            )
        if full_screen(plain or as_json):
            from arboretum_client.tui import launch

            live = session.visit_async(server, account)
            if not launch.replay(live, client, source, viewpoint, ascii):
                raise typer.Exit(Exit.BROKEN)
            return None
        frames = list(client.replays.frames(source, viewpoint, by_action=actions))
    for frame in frames:
        if as_json:
            say_json(frame)
        elif frame is frames[-1]:
            say(*render.position(frame, last.turn), *notes(frame))
        else:
            say(render.title(frame, last.turn), *render.news(frame), *notes(frame), "")
    return None


def seat_list(game: GameView) -> str:
    return ", ".join(f"{seat.seat} ({seat.player.name})" for seat in game.seats)


def seat_called(game: GameView, name: str) -> int:
    seats = [seat.seat for seat in game.seats if fold_case(seat.player.name) == fold_case(name)]
    seats = seats or [seat.seat for seat in game.seats if name == str(seat.seat)]
    if len(seats) != 1:
        why = "has several seats" if seats else "isn't in this game"
        raise UsageError(f'"{name}" {why}. Give a name or the number of a seat: {seat_list(game)}.')
    return seats[0]
