"""`play`: finding the game to sit down at."""

from typing import Annotated

import typer

from arboretum.v1.game_pb2 import STATUS_RUNNING, STATUS_WAITING, GameView
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_client.cli import game_ids, joining, options
from arboretum_client.cli.failures import WrongCall
from arboretum_client.cli.output import confirm, hint, on_terminal
from arboretum_client.cli.plain_play import PlainPlay
from arboretum_client.cli.render import listing
from arboretum_client.cli.session import log_in


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's id, or the start of one.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new game against a bot.")] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Play line by line, which is also the default.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
) -> None:
    """Sit down and play.

    \b
      arboretum play                go on with a game, or start one against a bot
      arboretum play k3x9w2m7q5td   play this game, joining it if need be
    """
    if game is not None and new:
        raise WrongCall("Give either a game or --new, not both.")
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game) if game is not None else None
        game_id = game_id or (None if new else _unfinished(client))
        view = client.get(game_id) if game_id else client.create(bots=[BOT_LEVEL_EASY])
        PlainPlay(client, _seated(client, view)).run()


def _unfinished(client: sdk.Client) -> str | None:
    for game in client.games():
        playing = any(seat.mine and not seat.left for seat in game.seats)
        if playing and not on_terminal() and not game.invited:
            hint(f"Going on with game {game.id}. For a new one: arboretum play --new")
            return game.id
        if playing and on_terminal():
            about = f"game {game.id} ({listing.players(game)})"
            question = f"Join {about}?" if game.invited else f"Go on with {about}?"
            if confirm(question, default=True):
                return game.id
    return None


def _seated(client: sdk.Client, game: GameView) -> GameView:
    if game.viewer_seat:
        return game
    if game.status == STATUS_WAITING:
        return joining.join(client, game)
    if game.status == STATUS_RUNNING:
        raise sdk.Refused(f"You have no seat in this game. To follow it: arboretum watch {game.id}")
    return game
