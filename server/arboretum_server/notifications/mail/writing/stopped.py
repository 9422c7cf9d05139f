"""The last letter to a player who has replied "stop"."""

from arboretum.text.language import phrase, tr
from arboretum_server.notifications.channels import route_of
from arboretum_server.notifications.mail.writing.blocks import Block, Headline, Link, Small
from arboretum_server.notifications.notices import HOOK, PUSH, Kind
from arboretum_server.store.stored_pb2 import Account

SUBJECT = phrase("Your mail from Arboretum has stopped")
_GOING_ON = {
    PUSH: phrase("Notifications on your devices go on."),
    HOOK: phrase("Posts to your webhook go on."),
}


def blocks(account: Account, login_url: str) -> list[Block]:
    undo = tr(
        "To get letters again, log in and turn them on under Account, and then Notices and mail."
    )
    if account.mail.unsubscribed:
        undo = tr(
            'To undo this, reply "table". Each game that waits for you then sends its letter again.'
        )
    routes = {str(said): route_of(account, channel) for channel, said in _GOING_ON.items()}
    going_on = [
        said
        for said, route in routes.items()
        if route.to and not route.failure and set(route.off) != set(Kind)
    ]
    return [
        Headline(tr("Your mail has stopped.")),
        tr(
            'You replied "stop", so you will get no more letters about games or leagues. Your '
            "games go on, and so do their clocks."
        ),
        undo,
        " ".join(going_on),
        Link(tr("Log in to change your notices"), login_url, button=False),
        Small(
            tr(
                "You play as {name}. Your address stays on the account, so that you can still ask "
                "for a code to log in with.",
                name=account.name,
            )
        ),
    ]
