"""Who may invite whom, and join whose games. A blocked player is never told so."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from arboretum.text.language import phrase
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.indexes import Indexes
from arboretum_server.refusals import NotInvitable
from arboretum_server.rules.setup import Person, Player, Setup
from arboretum_server.store.stored_pb2 import Account


class Answer(Enum):
    WELCOME = auto()
    REFUSED = auto()
    BLOCKED = auto()


@dataclass
class Consent:
    accounts: Accounts
    indexes: Indexes

    async def to_invitation(self, inviter: Person, invited: Person) -> Answer:
        """A preference is judged before a block, so that a blocked player meets what others do."""
        if inviter == invited:
            return Answer.WELCOME
        account = await self.accounts.get(invited)
        if account.disabled or account.inviters == Account.INVITERS_NOBODY:
            return Answer.REFUSED
        only_opponents = account.inviters == Account.INVITERS_OPPONENTS
        if only_opponents and not await self.indexes.have_played(invited, inviter):
            return Answer.REFUSED
        return Answer.BLOCKED if has_blocked(account, inviter) else Answer.WELCOME

    async def blocked_seats(self, setup: Setup) -> tuple[int, ...]:
        """Refuses a game that invites somebody against their preference."""
        seats = []
        for seat, who in enumerate(setup.places, 1):
            if not isinstance(who, Person):
                continue
            answer = await self.to_invitation(setup.creator, who)
            if answer is Answer.REFUSED:
                name = (await self.accounts.recent(who)).name
                raise NotInvitable(
                    phrase(
                        "{name} isn't taking invitations from you. They can invite you instead.",
                        name=name,
                    ),
                    name=name,
                )
            if answer is Answer.BLOCKED:
                seats.append(seat)
        return tuple(seats)

    async def keeps_out(self, players: Iterable[Player | None], person: Person) -> bool:
        """Whether one of these players has blocked that person."""
        for who in players:
            if isinstance(who, Person) and has_blocked(await self.accounts.recent(who), person):
                return True
        return False
