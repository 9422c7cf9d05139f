"""Doing what a reply asks of the account, and not of one game."""

from dataclasses import dataclass
from functools import partial

from arboretum.text import admission, sheet
from arboretum.text.language import phrase, speak, tr
from arboretum.text.vacations import running_clocks
from arboretum_server import languages
from arboretum_server.access.letters import Credential, Origin
from arboretum_server.accounts.language import read_language
from arboretum_server.accounts.profiles import read_zone
from arboretum_server.accounts.vacations import booked_vacation, current_vacation
from arboretum_server.base import Base
from arboretum_server.games import Games
from arboretum_server.notation.names import read_name
from arboretum_server.notation.replies import NOTHING_WAITS, MailCommand
from arboretum_server.notation.times import moment, time_zone
from arboretum_server.notifications.channels import Channels
from arboretum_server.notifications.mail.answering.answers import PAGES, Addressed, Answer
from arboretum_server.notifications.mail.answering.new_games import read_new_game, with_whole_names
from arboretum_server.notifications.mail.stopping import Unsubscriptions
from arboretum_server.notifications.mail.tokens import MailTokens
from arboretum_server.notifications.notices import MAIL, Kind
from arboretum_server.policy import HOUR, RegistrationMode
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.refusals import GameOver
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.store.ids import MailId
from arboretum_server.views.game import game_view

VERBS = (
    "help",
    "rules",
    "games",
    "new",
    "name",
    "vacation",
    "zone",
    "language",
    "unsubscribe",
    "block",
    "unblock",
)
"""Those that mean the same in the answer to any letter."""

_NO_GAME = phrase("This letter is about no one game. To move, answer that game's letter.")


def as_name(typed: str) -> str:
    """As the page takes one: "Ana Silva" becomes Ana-Silva."""
    return "-".join(typed.split())


@dataclass
class AccountCommands:
    base: Base
    games: Games
    channels: Channels
    stopping: Unsubscriptions
    tokens: MailTokens

    async def read_token(self, token: str) -> Addressed | None:
        if not (letter := await self.tokens.read_account(token)):
            return None
        person, _, time = letter
        return Addressed(
            person,
            Credential.ACCOUNT,
            Origin(time),
            topic=f"account:{person.account}",
            here=Answer(""),
            choices=_NO_GAME,
            execute=partial(self._execute_own, person),
        )

    async def execute(
        self, person: Person, mail_id: MailId, asked: MailCommand, here: Answer
    ) -> Answer | None:
        """`here` is an empty answer about whatever the answered letter was about."""
        match asked.verb:
            case "help" | "rules":
                return here._replace(purpose=PAGES[asked.verb], idle=True)
            case "games":
                return Answer(tr("Here are your games."), idle=True)
            case "unsubscribe":
                await self.stopping.stop_player(person)
                return None
            case "name":
                await self.base.registration.rename(person, name := as_name(asked.text))
                return here._replace(remark=tr("You are now {name}.", name=name), idle=True)
            case "vacation":
                remark = await self._vacation(person, asked.amount or 0, asked.text)
                return here._replace(remark=remark, idle=not asked.amount)
            case "zone":
                zone = read_zone(asked.text)
                await self.base.profiles.update(person, None, zone)
                now = moment(self.base.store.clock(), zone)
                remark = tr(
                    "Your time zone is now {zone}, where it is {time}.", zone=zone, time=now
                )
                return here._replace(remark=remark, idle=True)
            case "language":
                code = read_language(asked.text)
                await self.base.profiles.update(person, language=code)
                speak(languages.stored(code))
                # Translators: name your own language.
                return here._replace(remark=tr("Your language is now English."), idle=True)
            case "new":
                # A mail has one digest in a game, and taking the seat needs it.
                request_id, options = f"mail:{mail_id}", read_new_game(asked.text)
                created = await self.games.creation.create(person, request_id, options)
                return await self._take_seat(person, created.game_id, mail_id)
            case "block":
                await self.games.blocking.block(person, asked.text)
                remark = tr(
                    "{name} is blocked, and isn't told. You get no more of their chat or "
                    "invitations.",
                    name=asked.text,
                )
                return here._replace(remark=remark, idle=True)
            case "unblock":
                await self.games.blocking.unblock(person, asked.text)
                remark = tr("{name} isn't blocked any more.", name=asked.text)
                return here._replace(remark=remark, idle=True)
        raise ValueError(f"{asked.verb} is no command about the account")

    async def with_whole_names(self, asked: MailCommand) -> MailCommand:
        """Before it is asked about, so that a "yes" invites the players whom the question named."""
        if asked.verb != "new":
            return asked
        return asked._replace(text=await with_whole_names(asked.text, self.base.accounts))

    async def check(self, asked: MailCommand) -> None:
        """Refuses what could never be done, so that nobody is asked to confirm it."""
        if asked.verb == "name":
            read_name(as_name(asked.text))
        elif asked.verb == "language":
            read_language(asked.text)
        elif asked.verb == "zone":
            read_zone(asked.text)
        elif asked.verb in ("block", "unblock"):
            await self.base.accounts.find(asked.text)
        elif asked.verb == "new":
            for name in read_new_game(asked.text).invite:
                if "@" not in name:
                    await self.base.accounts.find(name)

    async def rematch(self, person: Person, game_id: str, mail_id: MailId) -> Answer | None:
        rematch = await self.games.rematches.rematch(person, game_id)
        return await self._take_seat(person, rematch.game_id, mail_id)

    async def _execute_own(
        self, person: Person, mail_id: MailId, asked: MailCommand
    ) -> Answer | None:
        match asked.verb:
            case "table":
                return Answer(await self._send_games_again(person), idle=True)
            case "rematch":
                return await self.rematch(person, await self._last_game(person), mail_id)
        raise InvalidRequest(NOTHING_WAITS)

    async def _send_games_again(self, person: Person) -> str:
        """It undoes a "stop", so that a player who has only a mailbox can come back."""
        account = await self.base.accounts.get(person)
        if stopped := [Kind(kind) for kind in account.mail.unsubscribed]:
            account = await self.channels.switch(person, stopped, [MAIL], on=True)
        if Kind.TURN in account.mail.off:
            return tr(
                "You have switched off the notices of your turns, so no game sends its letter."
            )
        await self.channels.announce_what_waits(person, [MAIL], again=True)
        again = tr("Each game that waits for you sends its letter again.")
        return " ".join([tr("Your mail is on again."), again]) if stopped else again

    async def _take_seat(self, person: Person, game_id: str, mail_id: MailId) -> Answer | None:
        game = (await self.base.events.load(game_id)).game
        if kept := game.invitations_of(person):
            try:
                joined = await self.games.seating.join(person, game_id, mail_id, b"", kept[0])
            except GameOver:  # A bot can decline before its inviter has sat down.
                ended = await self.games.moves.look(person, game_id, None)
                return Answer(sheet.verdict(game_view(ended)), game_id, kept[0])
            game = joined.view.game
            if game.turn and (game.turn.seat == kept[0] or game.waits_for_bot):
                return None
        seats = game.seats_of(person)
        remark = (
            tr("Your new game has begun.") if game.dealt else tr("Your invitation is on its way.")
        )
        closed = self.base.registration.policy.registration is RegistrationMode.INVITE
        if closed and game.seats_kept_for(Guest.BY_MAIL):
            remark += f" {admission.FOR_INVITER}"
        return Answer(remark, game_id, seats[0], idle=not kept) if seats else None

    async def _last_game(self, person: Person) -> str:
        ended, _ = await self.games.indexes.ended(person, "", 1, imported=False)
        if not ended:
            raise InvalidRequest(
                phrase('None of your games has ended. To start one, reply "new bot".')
            )
        return ended[0].rpartition(":")[2]

    async def _vacation(self, person: Person, days: int, first_day: str) -> str:
        if not days:
            return await self._end_vacation(person)
        # The mail came at some time since the last read, and a deadline may have passed since.
        now = self.base.store.clock()
        start = max((await self.base.outages.mail()).read or now, now - HOUR)
        account = await self.games.vacations.set_vacation(person, days, start, first_day)
        zone, booked = account.time_zone, booked_vacation(account, now)
        if booked and booked.first_day == first_day:
            since, until = moment(booked.start, zone), moment(booked.end, zone)
            lines = [
                tr("Your vacation is booked from {start} until {end}.", start=since, end=until),
                tr("Once it has begun, a move against another person ends it."),
            ]
        else:
            away = current_vacation(account, now)
            lines = [
                tr(
                    "You are on vacation until {time}.",
                    time=moment(away.end if away else now, zone),
                ),
                tr("A move against another person ends it."),
            ]
        if running := await self.games.running_clocks.of(person, account):
            lines += running_clocks(running, time_zone(zone))
        else:
            lines.append(tr("It pauses all your games."))
        return "\n".join(lines)

    async def _end_vacation(self, person: Person) -> str:
        account, now = await self.base.accounts.get(person), self.base.store.clock()
        booked = booked_vacation(account, now)
        if booked and not current_vacation(account, now):
            await self.games.vacations.set_vacation(person, 0, first_day=booked.first_day)
            return tr("Your booked vacation is cancelled.")
        await self.games.vacations.set_vacation(person, 0)
        return tr("You aren't on vacation, and your clocks are running.")
