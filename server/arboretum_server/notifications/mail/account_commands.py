"""Doing what a reply asks of the account, and not of one game."""

from dataclasses import dataclass

from arboretum.text import admission
from arboretum_server.accounts.registration import Registration
from arboretum_server.games.clocks.vacations import Vacations
from arboretum_server.games.create import Creation
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.seating import Seating
from arboretum_server.notation.replies import MailCommand
from arboretum_server.notation.times import moment
from arboretum_server.notifications.channels import Channels
from arboretum_server.notifications.mail.answers import PAGES, Answer
from arboretum_server.notifications.mail.new_games import read_new_game
from arboretum_server.notifications.mail.stopping import Stopping
from arboretum_server.notifications.notices import MAIL
from arboretum_server.policy import HOUR, RegistrationMode
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.store.events import EventStore
from arboretum_server.store.ids import MailId
from arboretum_server.store.outages import Outages
from arboretum_server.store.store import Store

VERBS = ("help", "rules", "games", "new", "name", "vacation", "unsubscribe")
"""Those that mean the same in the answer to any letter."""


@dataclass
class AccountCommands:
    store: Store
    events: EventStore
    registration: Registration
    creation: Creation
    seating: Seating
    indexes: Indexes
    vacations: Vacations
    outages: Outages
    channels: Channels
    stopping: Stopping

    async def execute(
        self, person: Person, mail_id: MailId, asked: MailCommand, here: Answer
    ) -> Answer | None:
        """`here` is an empty answer about whatever the answered letter was about."""
        match asked.verb:
            case "help" | "rules":
                return here._replace(purpose=PAGES[asked.verb], idle=True)
            case "games":
                return Answer("Here are your games.", idle=True)
            case "table":
                await self.channels.announce_what_waits(person, [MAIL], again=True)
                remark = "Each game that waits for you sends its letter again."
                return here._replace(remark=remark, idle=True)
            case "unsubscribe":
                await self.stopping.stop_player(person)
                return None
            case "name":
                await self.registration.rename(person, asked.text)
                return here._replace(remark=f"You are now {asked.text}.", idle=True)
            case "vacation":
                remark = await self._vacation(person, asked.amount or 0)
                return here._replace(remark=remark, idle=not asked.amount)
            case "new":
                # A mail has one digest in a game, and taking the seat needs it.
                request_id, options = f"mail:{mail_id}", read_new_game(asked.text)
                created = await self.creation.create(person, request_id, options)
                return await self._take_seat(person, created.game_id, mail_id)
            case "rematch":
                return await self.rematch(person, await self._last_game(person), mail_id)
        raise InvalidRequest(
            "This letter is about no one game. To move, answer that game's letter."
        )

    async def rematch(self, person: Person, game_id: str, mail_id: MailId) -> Answer | None:
        rematch = await self.creation.rematch(person, game_id)
        return await self._take_seat(person, rematch.game_id, mail_id)

    async def _take_seat(self, person: Person, game_id: str, mail_id: MailId) -> Answer | None:
        game = (await self.events.load(game_id)).game
        if kept := game.invitations_of(person):
            game = (await self.seating.join(person, game_id, mail_id, b"", kept[0])).view.game
            if game.turn and (game.turn.seat == kept[0] or game.waits_for_bot):
                return None
        seats = game.seats_of(person)
        remark = "Your new game has begun." if game.dealt else "Your invitation is on its way."
        closed = self.registration.policy.registration is RegistrationMode.INVITE
        if closed and game.seats_kept_for(Guest.BY_MAIL):
            remark += f" {admission.FOR_INVITER}"
        return Answer(remark, game_id, seats[0], idle=not kept) if seats else None

    async def _last_game(self, person: Person) -> str:
        ended, _ = await self.indexes.ended(person, "", 1, imported=False)
        if not ended:
            raise InvalidRequest('None of your games has ended. To start one, reply "new bot".')
        return ended[0].rpartition(":")[2]

    async def _vacation(self, person: Person, days: int) -> str:
        if not days:
            await self.vacations.set_vacation(person, 0)
            return "You aren't on vacation, and your clocks are running."
        # The mail came at some time since the last read, and a deadline may have passed since.
        now = self.store.clock()
        start = max((await self.outages.mail()).read or now, now - HOUR)
        account = await self.vacations.set_vacation(person, days, start)
        back = moment(account.vacations[-1].end, account.time_zone)
        return (
            f"Your clocks stand still until {back}, or until you move against another person. "
            "A clock of less than a day a turn runs on."
        )
