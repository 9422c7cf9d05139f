"""`mail`, `confirm`, `webhook` and `notices`."""

from typing import Annotated

import typer

from arboretum.v1 import notice_service_pb2 as pb
from arboretum_client import sdk
from arboretum_client.cli import options, output
from arboretum_client.cli.notice_settings import KINDS, STYLES, settings
from arboretum_client.cli.output import hint, on_terminal, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared.errors import UsageError

_CHANNELS = {
    "mail": pb.NOTICE_CHANNEL_MAIL,
    "push": pb.NOTICE_CHANNEL_PUSH,
    "webhook": pb.NOTICE_CHANNEL_WEBHOOK,
}
_Kinds = Annotated[
    list[str] | None, typer.Option(metavar="KIND", help=f"{', '.join(KINDS)} or all.")
]
_Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


def mail(
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help='Your address, or "off" to remove it.')
    ] = None,
    yes: _Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Get your turns by mail, and play them by answering. Also changes your address.

    \b
      arboretum mail ana@example.org
      arboretum confirm k3x9w-2m7q5     with the code that it sends

    To stop the letters and keep the address, so that you can still log in by it:

    \b
      arboretum notices --off all --only mail
    """
    with log_in(server, account) as client:
        now = client.notices.get()
        before = now.address
        if address is not None:
            if not (_unless_off(address) or yes) and on_terminal():
                _ask_if_only_recovery(client)
            now = client.notices.set_address(_unless_off(address))
    _show(now, as_json)
    # The address of an invitation that was just accepted is confirmed with no code.
    if address and _unless_off(address) and (now.pending_address or now.address == before):
        hint("A code is on its way. To finish: arboretum confirm CODE")
    elif before and not now.address:
        hint(
            "Your address is removed, so no code to log in with can reach you. To keep an address "
            "and get no emails, set it again and run: arboretum notices --off all --only mail"
        )


def confirm(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="From the mail.")],
    yes: _Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Confirm your mail address.

    \b
      arboretum confirm k3x9w-2m7q5
    """
    with log_in(server, account) as client:
        try:
            now = client.notices.confirm("".join(code), unless_shared=on_terminal() and not yes)
        except sdk.ArboretumError as error:
            if error.reason != "ERROR_REASON_ADDRESS_IN_USE":
                raise
            if not output.confirm(f"{error} Give it to this account too?", default=False):
                raise typer.Abort from None
            now = client.notices.confirm("".join(code))
    _show(now, as_json)


def webhook(
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help='Where to post, or "off" to remove it.')
    ] = None,
    style: Annotated[
        str | None,
        typer.Option(
            metavar="STYLE", help=f"{', '.join(STYLES)}. By default it is told from the URL."
        ),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Have your notices posted to a URL. They never hold your hand.

    \b
      arboretum webhook https://ntfy.sh/my-secret-topic
      arboretum webhook https://example.org/hook --style json
    """
    if style and url is None:
        raise UsageError("--style goes with a URL.")
    chosen = options.one_of(STYLES, style, "style") if style else pb.WEBHOOK_STYLE_UNSPECIFIED
    with log_in(server, account) as client:
        now = (
            client.notices.get()
            if url is None
            else client.notices.set_webhook(_unless_off(url), chosen)
        )
    _show(now, as_json)


def notices(
    on: _Kinds = None,
    off: _Kinds = None,
    only: Annotated[
        str | None, typer.Option(metavar="CHANNEL", help="Switch only mail, push or webhook.")
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show how you are told of your games, or turn kinds of notice on and off.

    \b
      arboretum notices
      arboretum notices --off reminder
      arboretum notices --off all --on turn --only mail
    """
    channel = options.one_of(_CHANNELS, only, "channel") if only else pb.NOTICE_CHANNEL_UNSPECIFIED
    switches = [(_kinds(names), turn_on) for names, turn_on in ((off, False), (on, True)) if names]
    with log_in(server, account) as client:
        # The narrower choice goes last, so that it makes an exception to "all".
        for kinds, turn_on in sorted(switches, key=lambda switch: -len(switch[0])):
            client.notices.switch(kinds, channel, on=turn_on)
        _show(client.notices.get(), as_json)


def _ask_if_only_recovery(client: sdk.Client) -> None:
    ways = client.accounts.recovery()
    question = (
        "You have no passkey, so this address is your only way to log in again if you lose your "
        "devices. Remove it?"
    )
    if ways and ways.by_mail and not ways.passkeys and not output.confirm(question, default=False):
        raise typer.Abort


def _kinds(texts: list[str]) -> list[pb.NoticeKind.ValueType]:
    names = ",".join(texts).lower().split(",")
    return (
        list(KINDS.values())
        if "all" in names
        else [options.one_of(KINDS, n, "kind") for n in names]
    )


def _unless_off(text: str) -> str:
    if not text.strip():
        raise UsageError('That is empty. To remove what is set, write "off".')
    return "" if text.lower() == "off" else text


def _show(now: pb.Notices, as_json: bool) -> None:
    return say_json(now) if as_json else say(*settings(now))
