"""Whom a game's invitation admits to a server where members may invite."""

from arboretum_server.accounts.admissions import Permit
from arboretum_server.accounts.registration import Registration
from arboretum_server.games.invitations import Invitation
from arboretum_server.refusals import RegistrationClosed
from arboretum_server.rules.setup import Guest
from arboretum_server.store.events import EventStore


async def permit_of(
    events: EventStore, registration: Registration, invitation: Invitation
) -> Permit:
    """One account for each seat that is still open, and never more than it had seats."""
    game_id, seat = invitation
    source = f"game:{game_id}:{seat}" if seat else f"game:{game_id}"
    game = (await events.load(game_id)).game
    maker = await registration.accounts.get(game.setup.creator)
    open_seats, most = len(invitation.seats(game)), 0
    if game.result and not game.dealt:
        why = "was cancelled"
    elif maker.disabled or maker.deleted:
        why = "no longer admits anybody"
    elif not open_seats:
        why = "has been used"
    else:
        why = "has admitted as many new players as it has seats"
        seated = await registration.admissions.admitted(source) & set(game.people)
        at_first = 1 if seat else game.setup.guests.count(Guest.BY_LINK)
        most = min(at_first, open_seats + len(seated))
    refusal = RegistrationClosed(
        f"This invitation {why}. If you have an account, log in. Otherwise ask for a new "
        "invitation, or for a code from whoever runs this server."
    )
    return Permit(source, most, refusal, f"member:{game.setup.creator.account}")
