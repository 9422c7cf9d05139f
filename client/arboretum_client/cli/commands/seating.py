"""`new`, `join` and `resign`."""

from typing import Annotated

import typer

from arboretum.v1 import game_pb2, setup_pb2
from arboretum_client import sdk
from arboretum_client.cli import game_ids, joining, options
from arboretum_client.cli.config import fold_case
from arboretum_client.cli.failures import WrongCall
from arboretum_client.cli.output import confirm, hint, on_terminal, say, say_json
from arboretum_client.cli.render.sheet import result_sheet
from arboretum_client.cli.render.table import standing
from arboretum_client.cli.session import log_in


def new(
    players: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=4, help="By default, as few as will do.")
    ] = None,
    invite: options.Invite = None,
    bot: options.Bots = None,
    starter: Annotated[
        str | None,
        typer.Option(metavar="WHO", help='Who starts: "me", an invited name, "bot" or a seat.'),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same text gives the same deal.")
    ] = None,
    one_cancels_eight: options.OneCancelsEight = True,
    opening_discards: Annotated[
        bool, typer.Option(help="Each player but the starter begins with a card on their pile.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Create a game, take seat 1, and print the game's id.

    \b
      arboretum new --bot easy
      arboretum new --invite ben --starter me
      arboretum new --players 4 --bot easy

    The other seats go to the invited, then to anyone with the id, then to the bots. The game
    starts when they are full.
    """
    invite, bot = invite or [], bot or []
    levels = [options.bot_level(level) for level in bot]
    if seed == "":
        raise WrongCall("The seed is empty. Give some text, or leave --seed out for a fair deal.")
    first_bot = (players or 1 + len(invite) + len(bot)) - len(bot) + 1 if bot else None
    with log_in(server, account) as client:
        created = client.create(
            players=players or 0,
            invite=invite,
            bots=levels,
            options=setup_pb2.Options(
                one_cancels_eight=one_cancels_eight, opening_discards=opening_discards
            ),
            starter=0 if starter is None else _starting_seat(client, starter, invite, first_bot),
            seed=seed or "",
        )
        announce(joining.join(client, created), as_json)


def announce(game: game_pb2.GameView, as_json: bool) -> None:
    if as_json:
        say_json(game)
    else:
        say(game.id)
    if game.status == game_pb2.STATUS_WAITING:
        hint(f"{standing(game)} They run: arboretum join {game.id}")
    hint(f"To play: arboretum play {game.id}")


def _starting_seat(client: sdk.Client, who: str, invite: list[str], first_bot: int | None) -> int:
    seats = {fold_case(name): seat for seat, name in enumerate(invite, 2)}
    seats |= {"me": 1, fold_case(client.account().name): 1, "1": 1, "2": 2, "3": 3, "4": 4}
    if first_bot and first_bot > 1:
        seats.setdefault("bot", first_bot)
    if fold_case(who) not in seats:
        raise WrongCall(
            f'"{who}" can\'t start. Name "me", an invited player, "bot" or a seat number.'
        )
    return seats[fold_case(who)]


def join(
    game: options.Game,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=4, help="Take this seat, even as a second one."),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Take a seat in a game.

    \b
      arboretum join k3x9w2m7q5td
    """
    with log_in(server, account) as client:
        view = joining.join(client, client.get(game_ids.resolve(client, game)), seat or 0)
    if as_json:
        say_json(view)
    else:
        say(f"You have seat {view.viewer_seat}. {standing(view)}")
    hint(f"To play: arboretum play {view.id}")


def resign(
    game: options.Game,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")] = False,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Leave a game for good.

    Before the deal this frees your seat, or cancels the game if you created it. After the deal you
    rank last, and a bot plays your seat on if enough players remain.
    """
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        if (
            on_terminal()
            and not yes
            and not confirm(f"Leave game {game_id} for good?", default=False)
        ):
            return hint("You are still in the game.")
        view = joining.resign(client, game_id, seat or 0)
    if as_json:
        return say_json(view)
    return say(*after_leaving(view))


def after_leaving(game: game_pb2.GameView) -> list[str]:
    if game.status == game_pb2.STATUS_ENDED:
        return result_sheet(game)
    if game.status == game_pb2.STATUS_WAITING:
        return ["You have given up your seat."]
    return ["You have left the game. A bot plays your seat on."]
