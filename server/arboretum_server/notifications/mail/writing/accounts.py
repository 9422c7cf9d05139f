"""What a letter tells an address's reader of the accounts that have it, lest they make another."""

from collections.abc import Sequence

from arboretum.text.language import tr
from arboretum.text.words import listed
from arboretum_server.notifications.mail.writing.blocks import Block, Link


def for_login(names: Sequence[str]) -> list[Block]:
    choice = tr(
        "This address belongs to several accounts: {names}. The code logs in to one of them, "
        "which you choose.",
        names=listed(names),
    )
    return [choice] if len(names) > 1 else []


def for_confirmation(names: Sequence[str], login_page: str) -> list[Block]:
    """`names` are the other accounts."""
    warning = tr(
        "You already play here with this address, as {names}. Confirm it only if you want a "
        "second account. Otherwise log in with your address.",
        names=listed(names),
    )
    return [warning, Link(tr("Log in instead"), login_page, button=False)] if names else []


def for_invitation(names: Sequence[str]) -> list[Block]:
    note = tr(
        "You already play here, as {names}, so you need no new account. If the page asks who you "
        "are, log in with this address.",
        names=listed(names),
    )
    return [note] if names else []
