"""`new` and `rematch`."""

import time
from collections.abc import Sequence
from typing import Annotated

import typer

from arboretum.text import admission, invitations, sheet, words
from arboretum.text.table import standing
from arboretum.v1 import game_pb2, setup_pb2
from arboretum.v1.scores_pb2 import ENDING_CANCELLED
from arboretum.v1.server_service_pb2 import REGISTRATION_INVITE
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.config import fold_case
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.seat_dialogue import hint_to_play, invitation_lines, link_lines
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids, joining
from arboretum_client.shared.errors import UsageError, read_duration

_SECONDS_FOR_BOTS = 3


def new(
    players: Annotated[
        int | None,
        typer.Option(metavar="N", min=2, max=4, help="2 to 4. By default, as few as will do."),
    ] = None,
    invite: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="Keep a seat for a player, or mail an address."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="The language of mailed invitations, such as cs. By default yours."
        ),
    ] = None,
    link: Annotated[
        bool, typer.Option("--link", help="Keep the free seats for whoever opens a link.")
    ] = False,
    bot: options.Bots = None,
    starter: Annotated[
        str | None,
        typer.Option(metavar="WHO", help='Who starts: "me", an invited name, "bot" or a seat.'),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same text gives the same deal.")
    ] = None,
    clock: Annotated[
        str | None, typer.Option(metavar="TIME", help="Time for each turn: 3d, 36h, 90m or 30s.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Time a late player out, without a claim.")
    ] = False,
    skip_weekends: options.SkipWeekends = False,
    private: Annotated[
        bool | None,
        typer.Option(
            "--private/--public",
            show_default=False,
            help="Whether outsiders are shut out. By default they are, if all are invited and it "
            "isn't rated.",
        ),
    ] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Make the result count for the players' ratings.")
    ] = False,
    takebacks: Annotated[
        bool | None,
        typer.Option(
            "--takebacks/--no-takebacks",
            show_default=False,
            help="Whether a turn can be taken back, if the others agree. By default it can, unless "
            "the game is rated.",
        ),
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
      arboretum new --link
      arboretum new --invite ben --clock 3d --rated
      arboretum new --invite dora@example.org
      arboretum new --players 4 --bot easy

    The other seats go to the invited, then to whoever has the link or to anyone from the
    lobby, then to the bots. The game starts when they are full.
    """
    invite, bot = invite or [], bot or []
    levels = [options.bot_level(level) for level in bot]
    if seed == "":
        raise UsageError("The seed is empty. Give some text, or leave --seed out for a fair deal.")
    if strict and clock is None:
        raise UsageError("--strict needs a clock, such as --clock 3d.")
    if skip_weekends and clock is None:
        raise UsageError("--skip-weekends needs a clock, such as --clock 3d.")
    if language and not any("@" in who for who in invite):
        raise UsageError("--language needs an address, such as --invite dora@example.org.")
    per_turn = None if clock is None else read_duration(clock)
    first_bot = (players or 1 + len(invite) + link + len(bot)) - len(bot) + 1 if bot else None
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
            clock=per_turn,
            strict=strict,
            skip_weekends=skip_weekends,
            private=private,
            link=link,
            rated=rated,
            takebacks=takebacks,
            guest_language=language or "",
        )
        game = joining.join_kept_seats(client, created, created.setup.creator.account_id)
        game = _answered_by_bots(client, game)
        announce(game, as_json, [*_mailed_lines(client, game, invite), *link_lines(client, game)])


def rematch(
    game: options.Game,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Play the same people again, with the same settings, and print the new game's id.

    \b
      arboretum rematch k3x9

    If an opponent has asked first, this accepts.
    """
    with log_in(server, account) as client:
        view = client.rematch(game_ids.resolve(client, game))
        view = _answered_by_bots(client, joining.join_kept_seats(client, view, client.account().id))
        announce(view, as_json, invitation_lines(client, view))


def announce(game: game_pb2.GameView, as_json: bool, invitation: Sequence[str] = ()) -> None:
    if as_json:
        say_json(game)
    else:
        say(game.id)
    if game.result.ending == ENDING_CANCELLED:
        hint(sheet.verdict(game))
        return
    if invitation:
        hint(*invitation)
    elif game.status == game_pb2.STATUS_WAITING:
        people = any(not (seat.HasField("player") or seat.invited.is_bot) for seat in game.seats)
        hint(f"{standing(game)} They run: arboretum join {game.id}" if people else standing(game))
    hint(*invitations.remarks(game))
    hint_to_play(game)


def _answered_by_bots(client: sdk.Client, game: game_pb2.GameView) -> game_pb2.GameView:
    """A bot answers in a moment, and a game that it declines is gone from the inviter's list."""
    deadline = time.monotonic() + _SECONDS_FOR_BOTS
    while game.status == game_pb2.STATUS_WAITING and time.monotonic() < deadline:
        if not any(seat.invited.is_bot and not seat.invited.offline for seat in game.seats):
            break
        time.sleep(0.2)
        game = client.get(game.id)
    return game


def _mailed_lines(client: sdk.Client, game: game_pb2.GameView, invite: list[str]) -> list[str]:
    """Somebody with a name must still be told how to join."""
    addresses = [who for who in invite if "@" in who]
    if not addresses:
        return []
    named = [f"The others run: arboretum join {game.id}"] * (len(invite) > len(addresses))
    closed = [str(admission.FOR_INVITER)] * (client.server().registration == REGISTRATION_INVITE)
    return [f"An invitation is on its way to {words.listed(addresses)}.", *closed, *named]


def _starting_seat(client: sdk.Client, who: str, invite: list[str], first_bot: int | None) -> int:
    seats = {fold_case(name): seat for seat, name in enumerate(invite, 2)}
    seats |= {"me": 1, fold_case(client.account().name): 1, "1": 1, "2": 2, "3": 3, "4": 4}
    if first_bot and first_bot > 1:
        seats.setdefault("bot", first_bot)
    if fold_case(who) not in seats:
        raise UsageError(
            f'"{who}" can\'t start. Name "me", an invited player, "bot" or a seat number.'
        )
    return seats[fold_case(who)]
