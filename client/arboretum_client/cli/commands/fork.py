"""`fork`."""

from typing import Annotated

import typer

from arboretum.v1.game_pb2 import GameView
from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum_client.cli import options
from arboretum_client.cli.commands.new import announce
from arboretum_client.cli.commands.replay import seat_called
from arboretum_client.cli.config import fold_case
from arboretum_client.cli.seat_dialogue import invitation_lines
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError

_Seat = ForkGameRequest.Seat


def fork(
    game: options.Game,
    turn: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=10**6, help="Go on after this turn. 0 is the deal."),
    ],
    as_name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Whose seat you take. By default, your own."),
    ] = None,
    invite: options.Invite = None,
    link: Annotated[
        bool, typer.Option("--link", help="Keep the seats that remain for whoever opens a link.")
    ] = False,
    bot: options.Bots = None,
    reshuffle: Annotated[
        bool, typer.Option("--reshuffle", help="Shuffle what is left of the deck.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Start a new game from a position of a finished one, and print its id.

    \b
      arboretum fork k3x9 --turn 12                you play every seat
      arboretum fork k3x9 --turn 12 --bot easy     bots play the others
      arboretum fork k3x9 --turn 0 --as ben --invite ben
      arboretum fork k3x9 --turn 12 --link         a friend with no account

    An invited player gets their old seat, if it is free.
    """
    with log_in(server, account) as client:
        parent = client.get(game_ids.resolve(client, game))
        mine = seat_called(parent, as_name) if as_name else parent.viewer_seat or 1
        seats = _seats(parent, mine, invite or [], bot or [], link)
        forked = client.replays.fork(parent.id, turn, seats, reshuffle=reshuffle)
        announce(forked, as_json, invitation_lines(client, forked))


def _seats(
    parent: GameView, mine: int, invite: list[str], bots: list[str], link: bool
) -> list[_Seat]:
    free = {seat.seat: fold_case(seat.player.name) for seat in parent.seats if seat.seat != mine}
    if len(invite) + len(bots) + link > len(free):
        raise UsageError(f"This game has {len(parent.seats)} seats, and one of them is yours.")
    given = {}
    for name in sorted(invite, key=lambda name: fold_case(name) not in free.values()):
        seat = next((seat for seat, old in free.items() if old == fold_case(name)), min(free))
        given[seat] = _Seat(invite=name)
        del free[seat]
    # The link, or else the last bot named, fills whatever seats remain.
    takers = [_Seat(bot=options.bot_level(level)) for level in bots] + [_Seat(link=True)] * link
    given |= dict(zip(free, takers + takers[-1:] * len(free), strict=False))
    return [given.get(seat.seat, _Seat()) for seat in parent.seats]
