"""`tokens`, `new-token`, `revoke` and `logout`."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC
from enum import StrEnum, auto
from typing import Annotated

import typer

from arboretum.text import words
from arboretum.v1 import account_service_pb2 as pb
from arboretum.v1.account_service_pb2 import Token
from arboretum.v1.passkey_service_pb2 import Passkey
from arboretum_client import sdk
from arboretum_client.cli import logins, options, session
from arboretum_client.cli.output import confirm, hint, require_terminal, say, say_json
from arboretum_client.shared.errors import UsageError, read_duration
from arboretum_client.shared.game_ids import resolve


class Permission(StrEnum):
    READ = auto()
    PLAY = auto()


Yes = Annotated[
    bool, typer.Option("--yes", "-y", help="Go on even if it is the last way into the account.")
]


def tokens(
    chosen: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Only this one. Its id's start will do.")
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Give that device or passkey this name.")
    ] = None,
    passkeys: Annotated[bool, typer.Option("--passkeys", help="List only passkeys.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List or name the devices and programs that are logged in as you, and your passkeys.

    \b
      arboretum tokens
      arboretum tokens 3f9a --label "Work laptop"

    With --json, passkeys are listed only if you ask for them.
    """
    if label is not None and chosen is None:
        raise UsageError("Say which one to name: arboretum tokens ID --label TEXT")
    with session.log_in(server, account) as client:
        found: list[Token | Passkey] = [] if passkeys else [*client.accounts.tokens()]
        if passkeys or chosen or not as_json:
            found += client.accounts.passkeys()
        if chosen is not None:
            found = [_one_of(found, chosen)]
        if label is not None and isinstance(found[0], Token):
            found = [client.accounts.rename_token(found[0].id, label)]
        elif label is not None:
            found = [client.accounts.rename_passkey(found[0].id, label)]
    if as_json:
        for each in found:
            say_json(each)
    elif found:
        say(*words.columns([*map(_row, found)]))
    else:
        hint("You have no passkey. Add one in the browser, under Account.")


def new_token(
    permission: Annotated[
        Permission,
        typer.Argument(
            metavar="read|play",
            case_sensitive=False,
            help="Whether it may only look at your games, or play them too.",
        ),
    ],
    game: Annotated[
        str | None, typer.Option(metavar="ID", help="Let it work only in this game.")
    ] = None,
    expires: Annotated[
        str | None, typer.Option(metavar="TIME", help="End it after this long, such as 2h or 30d.")
    ] = None,
    label: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="What `tokens` calls it.")
    ] = "",
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Make a limited token for a program. It can't touch your account.

    \b
      arboretum new-token play --label bot
      arboretum new-token read --game 7k2m --expires 1d
    """
    lifetime = None if expires is None else read_duration(expires)
    secret = sdk.new_token()
    with session.log_in(server, account) as client:
        token = client.accounts.create_token(
            secret,
            pb.Permission.Value(f"PERMISSION_{permission.name}"),
            game_id="" if game is None else resolve(client, game),
            lifetime=lifetime,
            label=label,
        )
    if as_json:
        say_json(token, {"secret": secret})
    else:
        say(secret)
        hint(
            f"This token may {_rights(token)}.",
            "It is shown only now. Give it to a program as ARBORETUM_TOKEN.",
            f"To end it: arboretum revoke {token.id}",
        )


def revoke(
    token_id: Annotated[
        str, typer.Argument(metavar="ID", help="An id from `arboretum tokens`, or its start.")
    ],
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Log a device or program out, such as a lost laptop, or remove a passkey.

    \b
      arboretum tokens
      arboretum revoke 3f9a

    The limited tokens that it made end with it, unless it is this device.
    """
    address = session.chosen_server(server)
    secret = session.chosen_token(address, account)
    with session.connect(address, secret) as client:
        token = _one_of([*client.accounts.tokens(), *client.accounts.passkeys()], token_id)
        if isinstance(token, Passkey):
            _remove(client, token, yes)
            return say_json(token) if as_json else say(f"Removed the passkey {token.id}.")
        ended = _end(client, token, yes)
    if token.current:
        logins.forget(address, secret)
    if as_json:
        for each in (token, *ended):
            say_json(each)
        return None
    say(f"Revoked {token.id}." + (" This device is logged out." if token.current else ""))
    if ended:
        say("The limited tokens that it made have ended too:", *words.columns([*map(_row, ended)]))
    return None


def logout(
    yes: Yes = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Only erase the token here, and don't tell the server.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
) -> None:
    """Revoke this device's token, and erase it.

    \b
      arboretum logout
      arboretum logout --forget --server gone.example.org:50051
    """
    address = session.chosen_server(server)
    secret = session.chosen_token(address, account)
    if not forget:
        with session.connect(address, secret) as client, suppress(sdk.NotLoggedIn):
            _end(client, next(token for token in client.accounts.tokens() if token.current), yes)
    logins.forget(address, secret)
    say(f"You are logged out of {session.in_words(address)}.")


def _one_of(every: Sequence[Token | Passkey], typed: str) -> Token | Passkey:
    start = typed.strip().lower()
    matches = [each for each in every if start and each.id.lower().startswith(start)]
    if len(matches) != 1:
        raise UsageError(
            f"{'Several of your tokens begin' if matches else 'None of your tokens begins'} "
            f'with "{start}". To list them: arboretum tokens'
        )
    return matches[0]


def _end(client: sdk.Client, token: Token, yes: bool) -> list[Token]:
    ways = client.accounts.recovery() if token.current and not yes else None
    if ways and not (ways.by_mail or ways.passkeys or ways.other_devices):
        _ask(
            "This is the account's last token, and no code can be mailed to you. "
            "Only the server's operator could let you back in."
        )
    return client.accounts.revoke(token.id)


def _remove(client: sdk.Client, passkey: Passkey, yes: bool) -> None:
    ways = client.accounts.recovery() if passkey.works and not yes else None
    if ways and ways.passkeys == 1 and not ways.by_mail:
        _ask(
            "This is your only passkey, and no code can be mailed to you. "
            "If you lost your devices, only the server's operator could let you back in."
        )
    client.accounts.remove_passkey(passkey.id)


def _ask(risk: str) -> None:
    require_terminal(risk)
    if not confirm(f"{risk} Go on?", default=False):
        raise typer.Abort


def _row(each: Token | Passkey) -> tuple[str, ...]:
    added = f"{each.create_time.ToDatetime(UTC).astimezone():%Y-%m-%d}"
    used = f"used {each.use_time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"
    start = each.id, added, each.label or "(no label)", used if each.HasField("use_time") else ""
    if isinstance(each, Passkey):
        return *start, "is a passkey", "" if each.works else "no longer works here"
    maker = each.maker_id and f"made by {each.maker_id}"
    return *start, f"may {_rights(each)}", "this one" if each.current else maker


def _rights(token: Token) -> str:
    if not token.HasField("scope"):
        return "do everything"
    scope = token.scope
    rights = "play" if scope.permission == pb.PERMISSION_PLAY else "only read"
    if scope.game_id:
        rights += f" game {scope.game_id}"
    if scope.HasField("expire_time"):
        rights += f" until {scope.expire_time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"
    return rights
