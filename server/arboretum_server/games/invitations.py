"""Invitations for guests. One is derived from its game's id, so nothing of it is stored."""

import hmac
import re
from dataclasses import dataclass
from typing import NamedTuple

from arboretum_server.games.access import load_for
from arboretum_server.refusals import NoSuchInvitation, NotYourSeat
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.store.events import EventStore
from arboretum_server.store.ids import spell
from arboretum_server.store.log import Log
from arboretum_server.store.store import Store

_SECRET_LENGTH = 20
"""Each character has five bits."""
_WRITTEN = re.compile(rf"([0-9a-z]{{12}})-([0-9a-z]{{{_SECRET_LENGTH}}})")
_LONGEST_LINK = 500


class Invitation(NamedTuple):
    """One whose secret has been checked."""

    game_id: str

    def seats(self, game: Game) -> tuple[int, ...]:
        """Those that it still opens."""
        return () if game.result else tuple(game.seats_kept_for(Guest.BY_LINK))


@dataclass
class Invitations:
    store: Store
    events: EventStore

    async def link_of(self, person: Person, game_id: str) -> str:
        game = (await load_for(self.events, person, game_id)).game
        if person not in game.people:
            raise NotYourSeat("Only a game's players can pass on its invitation.")
        if Guest.BY_LINK not in game.setup.guests:
            raise NoSuchInvitation("This game has no invitation link. Start a new one with a link.")
        return f"{game_id}-{self._secret(game_id)}"

    def read(self, text: str) -> Invitation:
        """The text may be a whole link, with whatever a chat program has put around it."""
        found = _WRITTEN.search(text[:_LONGEST_LINK].lower().rpartition("#")[2])
        if not found or not hmac.compare_digest(found[2], self._secret(found[1])):
            raise NoSuchInvitation(
                "This isn't an invitation from this server. It may have been cut short: ask for "
                "the whole link again."
            )
        return Invitation(found[1])

    async def game_of(self, invitation: Invitation) -> Log:
        return await self.events.load(invitation.game_id)

    def _secret(self, game_id: str) -> str:
        return spell(self.store.derive("invitation", game_id)[:_SECRET_LENGTH])
