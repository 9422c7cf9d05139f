"""Joining a game, and leaving it."""

import secrets
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial

from arboretum.record.shuffle import shuffle
from arboretum.text.language import Phrase, phrase
from arboretum_server import limits
from arboretum_server.access.games import acting_seat, viewer_for
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.commands import Commands
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.starting.admission import Admission
from arboretum_server.games.starting.consent import Consent
from arboretum_server.games.starting.invitations import Invitation
from arboretum_server.refusals import NoSuchInvitation, TooLarge
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Deal, Join, Leave
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event, Joined, SeatFreed
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import AlreadyStarted, InvalidSetup, Refusal, SeatTaken, Why
from arboretum_server.rules.results import DeclineReason
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.store.games.events import Change, EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.views.updates import Update, Views

NO_RATED_BOTS = phrase("Your account says that a program plays it, so it can't play a rated game.")


def start_if_full(game: Game) -> list[Event]:
    if not game.full:
        return []
    return list(game.opening) or decide(game, _deal_for(game))


@dataclass
class Seating:
    events: EventStore
    commands: Commands
    views: Views
    deletions: Deletions
    admission: Admission
    indexes: Indexes
    accounts: Accounts
    consent: Consent

    async def join(
        self,
        person: Person,
        game_id: str,
        request_id: str,
        value: bytes,
        seat: int | None,
        invitation: Invitation | None = None,
    ) -> Update:
        request = request_digest("join", person, request_id)
        if invitation and invitation.game_id != game_id:
            raise NoSuchInvitation(phrase("This invitation is to another game."))
        limits.RANDOM_VALUE.check(value)
        reservations = AsyncExitStack()

        async def decide_on(log: Log) -> list[Event]:
            opens = invitation.seats(log.game) if invitation else ()
            if invitation and not opens and person not in log.game.people:
                raise SeatTaken(_why_closed(log.game))
            events = decide(log.game, Join(person, value, seat, opens))
            _require_not_too_often(log, person)
            if log.game.setup.rated and (await self.accounts.recent(person)).is_bot:
                raise InvalidSetup(NO_RATED_BOTS)
            if not log.game.setup.pairing:
                await self._require_welcome(log.game, person, invitation)
                await reservations.enter_async_context(self.admission.room_for(person, game_id))
            await self.indexes.add(person, game_id)
            return events + start_if_full(fold(events, log.game))

        async def write() -> Change:
            async with reservations:
                if invitation:  # It has shown that the game is open to them.
                    return await self.commands.execute(game_id, decide_on, request)
                return await self.commands.execute_for(person, game_id, request, decide_on)

        change = await self.deletions.unless_deleted(person, write, partial(self.withdraw, game_id))
        joined = change.entries[0].event
        assert isinstance(joined, Joined)
        return await self.views.after(change, person, joined.seat)

    async def resign(
        self,
        person: Person,
        game_id: str,
        request_id: str,
        seat: int | None,
        *,
        only_before_deal: bool = False,
        reason: DeclineReason | None = None,
    ) -> Update:
        async def decide_on(log: Log) -> list[Event]:
            game = log.game
            if only_before_deal and game.turn:
                raise AlreadyStarted(
                    phrase("The cards are already dealt. To leave the game now, resign.")
                )
            # An invitation can be given up too. So can the creator's seat, before they have joined.
            kept = [n for n in game.invitations_of(person) if seat in (None, n)]
            leaving = kept[0] if kept else acting_seat(game, person, seat)
            return decide(game, Leave(leaving, reason=reason))

        request = request_digest("resign", person, request_id)
        change = await self.commands.execute_for(person, game_id, request, decide_on)
        return await self.views.after(change, person, viewer_for(change.log.game, person, None))

    async def decline(self, invitation: Invitation) -> None:
        """For a guest, who may have no account. Safe to repeat."""

        async def decide_on(log: Log) -> list[Event]:
            seats = invitation.seats(log.game)
            return decide(log.game, Leave(seats[0])) if seats else []

        await self.commands.execute(invitation.game_id, decide_on)

    async def withdraw(
        self, game_id: str, person: Person, *, only_before_deal: bool = False
    ) -> None:
        """Gives up every seat and invitation that this person has in the game."""
        for game in await self.events.summaries([game_id]):
            for number, seat in enumerate(game.seats, 1):
                if person in (seat.player, seat.invited):
                    with suppress(Refusal):  # it has ended, or the seat was left before
                        await self.resign(
                            person,
                            game_id,
                            secrets.token_hex(12),
                            number,
                            only_before_deal=only_before_deal,
                        )

    async def _require_welcome(
        self, game: Game, person: Person, invitation: Invitation | None
    ) -> None:
        if person in game.people or (invitation and invitation.seat):
            return
        if await self.consent.keeps_out([game.setup.creator, *game.players], person):
            raise SeatTaken(_why_closed(game) if invitation else Why.NO_SEAT_FREE)


def _why_closed(game: Game) -> Phrase:
    if game.result and not game.dealt:
        return phrase("This invitation was cancelled. Ask for a new one.")
    return phrase("This invitation has been used. Ask for a new one.")


def _deal_for(game: Game) -> Deal:
    """A fair deal mixes in the players' values. A seeded one comes from its seed alone."""
    fair = game.setup.origin is Origin.FAIR
    values = [place.random_value if fair else b"" for place in game.places]
    deck, starter = shuffle(cards_in_play(len(values)), game.setup.seed, values)
    return Deal(tuple(deck), starter)


def _require_not_too_often(log: Log, person: Person) -> None:
    """A log that has grown long is closed only to those who made it so."""
    if len(log.entries) < limits.EVENTS_BEFORE_DEAL:
        return
    left = sum(isinstance(e.event, SeatFreed) and e.event.person == person for e in log.entries)
    if left >= limits.LEAVES_BEFORE_DEAL:
        raise TooLarge(phrase("You have joined and left this game too often. Choose another."))
