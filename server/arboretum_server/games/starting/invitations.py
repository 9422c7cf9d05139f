"""Invitations for guests. Their secrets are derived, so none is stored.

A game's link opens each seat that is kept for it. A mailed invitation opens one seat.
"""

import hmac
import re
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import load_for
from arboretum_server.accounts.admissions import Permit
from arboretum_server.accounts.registration import Registration
from arboretum_server.refusals import NoSuchInvitation, NotYourSeat, RegistrationClosed
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import spell
from arboretum_server.store.store import Store

_SECRET_LENGTH = 20
"""Each character has five bits."""
_WRITTEN = re.compile(rf"([0-9a-z]{{12}})-([0-9a-z]{{{_SECRET_LENGTH}}})")
_LONGEST_LINK = 500


class Invitation(NamedTuple):
    """One whose secret has been checked."""

    game_id: str
    seat: int | None = None
    """Set if it was mailed."""

    def seats(self, game: Game) -> tuple[int, ...]:
        """Those that it still opens."""
        if game.result:
            return ()
        if self.seat is None:
            return tuple(game.seats_kept_for(Guest.BY_LINK))
        return (self.seat,) if self.seat in game.seats_kept_for(Guest.BY_MAIL) else ()


@dataclass
class Invitations:
    store: Store
    events: EventStore

    async def link_of(self, person: Person, game_id: str) -> str:
        game = (await load_for(self.events, person, game_id)).game
        if person not in game.people:
            raise NotYourSeat(phrase("Only a game's players can pass on its invitation."))
        if Guest.BY_LINK not in game.setup.guests:
            raise NoSuchInvitation(
                phrase("This game has no invitation link. Start a new one with a link.")
            )
        return self.written(Invitation(game_id))

    def written(self, invitation: Invitation) -> str:
        game_id, seat = invitation
        secret = self.store.derive("invitation", game_id, *([str(seat)] if seat else []))
        return f"{game_id}-{spell(secret[:_SECRET_LENGTH])}"

    def read(self, text: str) -> Invitation:
        """The text may be a whole link, with whatever a chat program has put around it."""
        found = _WRITTEN.search(text[:_LONGEST_LINK].lower().rpartition("#")[2])
        for seat in (None, *range(1, limits.SEATS.most + 1)):
            if found and hmac.compare_digest(found[0], self.written(Invitation(found[1], seat))):
                return Invitation(found[1], seat)
        raise NoSuchInvitation(
            phrase(
                "This isn't an invitation from this server. It may have been cut short: ask for "
                "the whole link again."
            )
        )

    async def game_of(self, invitation: Invitation) -> Log:
        return await self.events.load(invitation.game_id)


async def permit_of(
    events: EventStore, registration: Registration, invitation: Invitation
) -> Permit:
    """Where members may invite: an account for each open seat, and no more than it had seats."""
    game_id, seat = invitation
    source = f"game:{game_id}:{seat}" if seat else f"game:{game_id}"
    game = (await events.load(game_id)).game
    maker = await registration.accounts.get(game.setup.creator)
    open_seats, most = len(invitation.seats(game)), 0
    if game.result and not game.dealt:
        why = phrase("This invitation was cancelled.")
    elif maker.disabled or maker.deleted:
        why = phrase("This invitation no longer admits anybody.")
    elif not open_seats:
        why = phrase("This invitation has been used.")
    else:
        why = phrase("This invitation has admitted as many new players as it has seats.")
        seated = await registration.admissions.admitted(source) & set(game.people)
        at_first = 1 if seat else game.setup.guests.count(Guest.BY_LINK)
        most = min(at_first, open_seats + len(seated))
    refusal = RegistrationClosed(
        phrase(
            "{refusal} If you have an account, log in. Otherwise ask for a new invitation, or for "
            "a code from whoever runs this server.",
            refusal=why,
        )
    )
    return Permit(source, most, refusal, f"member:{game.setup.creator.account}")
