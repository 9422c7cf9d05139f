"""`league invite`, `start`, `remove`, `extend`, `correct` and `cancel`."""

from typing import Annotated

import typer

from arboretum.text import durations, words
from arboretum.text import leagues as text
from arboretum.v1.leagues_pb2 import LEAGUE_PAIRING_STATE_PLAYING, League, LeaguePairing
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.commands.league.naming import (
    LeagueArgument,
    PairingArgument,
    resolve,
    shareable,
)
from arboretum_client.cli.commands.league.playing import Yes, tell
from arboretum_client.cli.config import fold_case
from arboretum_client.cli.output import confirm, hint, on_terminal, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared.errors import UsageError, read_duration

Reason = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Why. It goes into the league's history.")
]


def invite(
    league: LeagueArgument,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME...]", help="Whom to invite.")
    ] = None,
    new_link: Annotated[
        bool, typer.Option("--new-link", help="Replace a private league's link, and print it.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Invite players to your league. They are told, and can then join.

    \b
      arboretum league invite 7k2mq0x4ab ben cam
      arboretum league invite 7k2mq0x4ab --new-link
    """
    if not (names or new_link):
        raise UsageError("Name the players to invite, or give --new-link.")
    lines = []
    with log_in(server, account) as client:
        league_id = resolve(client, league).id
        if names:
            found = client.leagues.invite(league_id, names)
            lines.append(f"You have invited {words.listed(names)} to {found.title}.")
        if new_link:
            found = client.leagues.replace_link(league_id)
            lines += _new_link(found)
    tell(found, as_json, *lines)


def _new_link(league: League) -> list[str]:
    if not league.secret:
        return []
    return ["The old link no longer works. This is the new one:", shareable(league)]


def start(
    league: LeagueArgument,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Start your league. Nobody can join after that, unless it is a ladder.

    \b
      arboretum league start 7k2mq0x4ab
    """
    with log_in(server, account) as client:
        found = client.leagues.start(resolve(client, league).id)
    size = f"{words.count(found.players, 'player')} and {words.count(found.rounds, 'round')}"
    tell(found, as_json, f"{found.title} has started, with {size}.")
    hint(f"The first invitations are on their way. To follow it: arboretum league show {found.id}")


def remove(
    league: LeagueArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Whom to remove.")],
    reason: Reason = None,
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Remove a player from your league, or take an invitation back.

    \b
      arboretum league remove 7k2mq0x4ab ben --reason "Asked to by mail"

    After the start they lose the pairings that they haven't finished, and rank last. Their running
    games go on as ordinary games. A private league gets a new link.
    """
    with log_in(server, account) as client:
        league_id = resolve(client, league).id
        if on_terminal() and not yes and not confirm(f"Remove {name}?", default=False):
            return hint("Nobody was removed.")
        found = client.leagues.remove(league_id, name, reason or "")
    return tell(found, as_json, f"You have removed {name} from {found.title}.", *_new_link(found))


def extend(
    league: LeagueArgument,
    time: Annotated[str, typer.Argument(metavar="TIME", help="How much, such as 2d or 12h.")],
    pairing: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10**6, help="Only this one. Else all that are open."),
    ] = None,
    reason: Reason = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Give more time to accept a pairing, or for the turn that is being played.

    \b
      arboretum league extend 7k2mq0x4ab 2d --pairing 3
      arboretum league extend 7k2mq0x4ab 1w --reason Holidays

    A running game gets at most what is left of the league's limit on extra time.
    """
    length = read_duration(time)
    with log_in(server, account) as client:
        found = client.leagues.extend(
            resolve(client, league).id, pairing or 0, length, reason or ""
        )
    more = f"{durations.in_full(length)} more"
    every = f"Every open pairing has {more}, or as much as its limit on extra time allows."
    tell(found, as_json, f"Pairing {pairing} has {more}." if pairing else every)


def correct(
    league: LeagueArgument,
    pairing: PairingArgument,
    order: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help='From first to last. "ana=ben" is a tie.'),
    ] = None,
    no_result: Annotated[bool, typer.Option("--no-result", help="Let nobody score.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Remove its correction.")] = False,
    reason: Reason = None,
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Set a pairing's result. It changes the places, and no score or rating.

    \b
      arboretum league correct 7k2mq0x4ab 3 ben ana --reason "Played at the club"
      arboretum league correct 7k2mq0x4ab 3 ana=ben
      arboretum league correct 7k2mq0x4ab 3 --undo

    Players who aren't named come last. A game that is running goes on as an ordinary game.
    """
    if bool(order) + no_result + undo != 1:
        raise UsageError("Name the players from first to last, or give --no-result or --undo.")
    with log_in(server, account) as client:
        league_id = resolve(client, league).id
        found = next((p for p in client.leagues.pairings(league_id) if p.number == pairing), None)
        if found is None:
            advice = f"To list them: arboretum league pairings {league_id}"
            raise sdk.NotFound(f"This league has no pairing {pairing}. {advice}")
        ranks = _ranks(found, order) if order else None
        if found.state == LEAGUE_PAIRING_STATE_PLAYING and not undo:
            hint(
                f"The game of pairing {pairing} is still being played. With a result set, it goes "
                "on as an ordinary game, and no longer counts for the league."
            )
            if on_terminal() and not yes and not confirm("Set the result?", default=False):
                return hint("Nothing was changed.")
        if undo:
            corrected = client.leagues.undo_correction(league_id, pairing, reason or "")
        else:
            corrected = client.leagues.correct(league_id, pairing, ranks, reason or "")
    return say_json(corrected) if as_json else say(*text.pairings([corrected]))


def cancel(
    league: LeagueArgument,
    reason: Reason = None,
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Stop your league for good, with no winner.

    \b
      arboretum league cancel 7k2mq0x4ab --reason "Too few of us"

    Games that are being played go on as ordinary games, and count for nothing in the league.
    A ladder gets no more seasons. To let this one finish, use: league edit --repeat off
    """
    with log_in(server, account) as client:
        league_id = resolve(client, league).id
        question = f"Cancel league {league_id} for good?"
        if on_terminal() and not yes and not confirm(question, default=False):
            return hint("The league goes on.")
        found = client.leagues.cancel(league_id, reason or "")
    return tell(found, as_json, f"{found.title} is cancelled.")


def _ranks(pairing: LeaguePairing, order: list[str]) -> list[int]:
    seats = [fold_case(seat.player.name) for seat in pairing.seats]
    ranks: dict[str, int] = {}
    for rank, tied in enumerate(order, 1):
        for name in tied.split("="):
            if fold_case(name) in ranks:
                raise UsageError(f'"{name}" is named twice.')
            if fold_case(name) not in seats:
                players = words.listed([seat.player.name for seat in pairing.seats])
                raise UsageError(f'"{name}" isn\'t in pairing {pairing.number}. It has {players}.')
            ranks[fold_case(name)] = rank
    return [ranks.get(name, len(order) + 1) for name in seats]
