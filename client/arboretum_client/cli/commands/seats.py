"""`join`, `decline`, `cancel` and `resign`."""

from contextlib import suppress
from typing import Annotated

import typer

from arboretum.text.table import standing
from arboretum.v1.game_pb2 import STATUS_UNSPECIFIED, STATUS_WAITING, GameView
from arboretum.v1.invitation_service_pb2 import INVITATION_STATE_OPEN, GetInvitationResponse
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.output import confirm, hint, on_terminal, say, say_json
from arboretum_client.cli.seat_dialogue import after_leaving, confirm_terms, hint_to_play
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids, joining

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


def join(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME", help="Its id, or an invitation link.", autocompletion=options.my_games
        ),
    ],
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=4, help="Take this seat, even as a second one."),
    ] = None,
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Take a seat in a game.

    \b
      arboretum join k3x9w2m7q5td
      arboretum join 'https://example.org/join#...'

    The game's terms are shown first. On a terminal you are asked before joining one with a seeded
    or forked deal, a strict or fast clock or changed rules, or one that is rated.
    """
    with log_in(server, account) as client:
        invitation = game if "#" in game or "-" in game else ""
        offer = client.invitations.get(invitation) if invitation else None
        view = _invited_to(offer) if offer else client.get(game_ids.resolve(client, game))
        if not confirm_terms(client, view, ask=not (yes or as_json)):
            return
        view = joining.join(client, view, seat or 0, invitation)
        lacks_address = _has_no_address(client)
    if as_json:
        say_json(view)
    else:
        say(f"You have seat {view.viewer_seat}. {standing(view)}")
    hint_to_play(view)
    if lacks_address:
        hint(
            "You have no address, so no mail will come.",
            "To get your turns by mail, give your own address: arboretum mail ADDRESS",
        )


def _has_no_address(client: sdk.Client) -> bool:
    """A limited token can neither see nor set one."""
    with suppress(sdk.Forbidden):
        notices = client.notices.get()
        return notices.mail_available and not notices.address
    return False


def _invited_to(offer: GetInvitationResponse) -> GameView:
    """As much of the game as a guest may see."""
    status = STATUS_WAITING if offer.state == INVITATION_STATE_OPEN else STATUS_UNSPECIFIED
    return GameView(id=offer.game_id, setup=offer.setup, status=status)


def decline(
    game: options.Game,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Turn an invitation down. That cancels a private game, and frees your seat in another.

    \b
      arboretum decline k3x9
    """
    with log_in(server, account) as client:
        view = joining.resign(client, game_ids.resolve(client, game), 0, only_before_deal=True)
    return say_json(view) if as_json else say(*after_leaving(view))


def cancel(
    game: options.Game,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Cancel a game of yours that hasn't been dealt. In another's, this gives up your seat.

    \b
      arboretum cancel k3x9
    """
    decline(game, server, account, as_json)


def resign(
    game: options.Game,
    yes: Yes = False,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Leave a game for good.

    \b
      arboretum resign k3x9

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
