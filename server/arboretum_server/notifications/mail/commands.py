"""Doing what a mailed reply asks."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum_server import limits
from arboretum_server.games.access import acting_seat
from arboretum_server.games.clocks.timeouts import Timeouts
from arboretum_server.games.clocks.vacations import Vacations
from arboretum_server.games.commands import Commands
from arboretum_server.games.seating import Seating
from arboretum_server.notation.replies import MailCommand, read_mailed_move
from arboretum_server.notation.times import moment
from arboretum_server.notifications.channels import Channels
from arboretum_server.notifications.mail.tokens import Ticket, current_step
from arboretum_server.notifications.mail.writing.body import AS_IT_STANDS
from arboretum_server.policy import HOUR
from arboretum_server.refusals import HistoryChanged, StaleRevision
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Discarded, Drew, Event
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import see
from arboretum_server.store.ids import MailId, request_digest
from arboretum_server.store.log import Log
from arboretum_server.store.outages import Outages
from arboretum_server.views.updates import Views


def require_timely(log: Log, ticket: Ticket, verb: str) -> None:
    if verb in ("table", "unsubscribe"):
        return
    if not log.holds(ticket.step):
        raise HistoryChanged("The server has lost the last moves of this game. Please look again.")
    if verb == "vacation":
        # Between turns, a player's newest mail is the one that they played from.
        since = (entry.event for entry in log.entries[ticket.step.revision :])
        late = sum(isinstance(e, Discarded) and e.seat == ticket.seat for e in since) > 1
    else:
        late = current_step(log) != ticket.step
    if late:
        advice = "" if log.game.result else " Answer this one instead."
        raise StaleRevision(f"You answered an older mail, and the game has moved on.{advice}")


@dataclass
class MailCommands:
    commands: Commands
    views: Views
    seating: Seating
    timeouts: Timeouts
    vacations: Vacations
    channels: Channels
    outages: Outages
    clock: Callable[[], int]

    async def execute(
        self, ticket: Ticket, mail_id: MailId, asked: MailCommand, text: str
    ) -> str | None:
        """Returns what to say, or None if a notice will say it, or nothing need be said."""
        game_id, seat, _, person = ticket
        match asked.verb:
            case "table":
                return AS_IT_STANDS
            case "unsubscribe":
                await self.channels.unsubscribe(person)
                return None
            case "accept":
                joined = await self.seating.join(person, game_id, mail_id, b"", seat)
                turn = joined.view.game.turn
                return None if turn and turn.seat == seat else "You have taken your seat."
            case "decline":
                await self.seating.resign(person, game_id, mail_id, seat, only_before_deal=True)
                return None
            case "resign":
                left = await self.seating.resign(person, game_id, mail_id, seat)
                return None if left.view.game.result else "You have left this game."
            case "give":
                await self.timeouts.give_time(person, game_id, mail_id, limits.clock(asked.amount))
                return "You have given your opponent more time."
            case "vacation":
                return await self._vacation(person, asked.amount or 0)
        return await self._move(ticket, mail_id, text)

    async def _vacation(self, person: Person, days: int) -> str:
        if not days:
            await self.vacations.set_vacation(person, 0)
            return "You aren't on vacation, and your clocks are running."
        # The mail came at some time since the last read, and a deadline may have passed since.
        now = self.clock()
        start = max((await self.outages.mail()).read or now, now - HOUR)
        account = await self.vacations.set_vacation(person, days, start)
        back = moment(account.vacations[-1].end, account.time_zone)
        return (
            f"Your clocks stand still until {back}, or until you move against another person. "
            "A clock of less than a day a turn runs on."
        )

    async def _move(self, ticket: Ticket, mail_id: MailId, text: str) -> str | None:
        game_id, seat, _, person = ticket

        async def decide_on(log: Log) -> list[Event]:
            require_timely(log, ticket, "move")
            game, actor = log.game, acting_seat(log.game, person, seat)
            names = await self.views.seat_names(game)
            return decide(game, Play(actor, read_mailed_move(text, see(game, actor), names)))

        change = await self.commands.execute(
            person, game_id, request_digest("submit", person, mail_id), decide_on
        )
        back = " Your move has ended your vacation." * await self.vacations.end_by_move(
            person, change
        )
        events = [entry.event for entry in change.entries]
        if any(isinstance(event, Discarded) for event in events):
            return back.strip() or None
        drawn = " and ".join(str(event.card) for event in events if isinstance(event, Drew))
        return (
            f"{f'You drew {drawn}' if drawn else 'That is played'}. Your turn isn't over yet.{back}"
        )
