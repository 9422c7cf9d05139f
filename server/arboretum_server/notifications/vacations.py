"""Telling a player that their vacation has run out. It counts as a reminder."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import phrase, tr, tr_in
from arboretum.text.words import listed
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.vacations import current_vacation
from arboretum_server.games import VACATION, Indexes
from arboretum_server.notation.names import seat_names
from arboretum_server.notation.times import iso_time, moment
from arboretum_server.notifications.channels import route_of
from arboretum_server.notifications.dispatch import Message
from arboretum_server.notifications.failures import PATIENCE
from arboretum_server.notifications.mail.game_letters import GameLetters
from arboretum_server.notifications.mail.writing.blocks import Block, Headline, Link, Quote
from arboretum_server.notifications.mail.writing.instructions import footer
from arboretum_server.notifications.mail.writing.letters import Bare, Letter
from arboretum_server.notifications.notices import HOOK, MAIL, Kind
from arboretum_server.notifications.push.delivery import PushChannel
from arboretum_server.notifications.webhooks.delivery import WebhookChannel
from arboretum_server.notifications.webhooks.payloads import Post
from arboretum_server.rules.setup import Person
from arboretum_server.store.jobs import Done, Job, Jobs
from arboretum_server.store.stored_pb2 import Account

_ENDED = phrase("Your vacation has ended, and your clocks are running again.")
_SUBJECT = phrase("Arboretum: your vacation has ended")
_AGAIN = phrase(
    'Reply "table" to get the letter of each again, or "vacation 3" for three more days.'
)
_MOST_GAMES = 50


@dataclass
class VacationEnds:
    accounts: Accounts
    indexes: Indexes
    jobs: Jobs
    letters: GameLetters
    webhooks: WebhookChannel
    push: PushChannel
    served: Collection[str]
    """The channels that this server has."""
    clock: Callable[[], int]

    async def find(self, job: Job) -> Message | Done:
        """A job with no recipient waits for the end, and then starts one for each channel."""
        person, channel, now = Person(job.subject), job.recipient, self.clock()
        account = await self.accounts.get(person)
        ended = _just_ended(account, now)
        if not channel:
            for each in self.served if ended else ():
                await self.jobs.queue(Job(VACATION, person.account, each))
            coming = (v.end for v in account.vacations if v.announced and v.end > now)
            return Done(min(coming, default=None))
        if not ended or channel in ended.told or channel not in self.served:
            return Done()
        route, settle = route_of(account, channel), partial(self._told, person, ended.end, channel)
        if not route.to or route.failure or account.disabled or Kind.REMINDER in route.off:
            await settle()
            return Done()
        send = partial(self._send, person, account, channel, ended.end)
        return Message(person, channel, route, ended.end, send, settle)

    async def _told(self, person: Person, end: int, channel: str) -> None:
        def edit(account: Account) -> None:
            for vacation in account.vacations:
                if vacation.end == end and channel not in vacation.told:
                    vacation.told.append(channel)

        await self.accounts.update(person, edit)

    async def _send(self, person: Person, account: Account, channel: str, end: int) -> None:
        key = self.letters.store.derive("vacation", person.account, str(end)).hex()[:32]
        if channel == MAIL:
            letter = self._letter(person, account, key, await self._waiting(person, account))
            await self.letters.sender.send(letter, person, account)
        elif channel == HOOK:
            text = "\n".join([f"{account.name}: {_ENDED}", *await self._waiting(person, account)])
            url = self.letters.links.login_page()
            data = {"url": url or None, "text": text}
            body = {"type": "account.vacation_ended", "timestamp": iso_time(end), "data": data}
            await self.webhooks.deliver(person, account, Post(key, text, url, body))
        else:
            await self.push.deliver(person, account, {"kind": Kind.REMINDER, "text": str(_ENDED)})

    async def _waiting(self, person: Person, account: Account) -> list[str]:
        """A sentence for each game in which it is the player's turn, the soonest due first."""
        games = [game for game in await self.indexes.open(person) if game.waits_for(person)]
        games.sort(key=lambda game: (game.deadline is None, game.deadline))
        lines = []
        for game in games[:_MOST_GAMES]:
            players = [seat.player for seat in game.seats]
            names = seat_names(players, await self.letters.views.names_of(players))
            others = listed([n for who, n in zip(players, names, strict=True) if who != person])
            facts = {"id": game.game_id, "others": others or tr_in("opponent", "yourself")}
            if game.deadline:
                due = moment(game.deadline, account.time_zone)
                lines.append(tr("Game {id} against {others}: due {time}.", time=due, **facts))
            else:
                lines.append(tr("Game {id} against {others}: no deadline.", **facts))
        return lines

    def _letter(self, person: Person, account: Account, key: str, waiting: list[str]) -> Letter:
        reader, tokens = self.letters.reader(person, account), self.letters.tokens
        subject, headline = str(_SUBJECT), Headline(str(_ENDED))
        blocks: list[Block] = [headline, Quote(tr("It is your turn in"), waiting)]
        if not waiting:
            blocks.append(tr("It isn't your turn in any game."))
        elif reader.replies:
            blocks.append(str(_AGAIN))
        return Letter(
            account.mail.to,
            subject,
            [*blocks, Link(tr("Log in"), reader.login_url), *footer(reader)],
            key,
            reply_token=tokens.account_token(person, account.mail.to, key),
            unsubscribe_token=tokens.unsubscribe_token(person, account.mail.to),
            unsubscribe_url=reader.stop_url,
            time=self.clock(),
            bare=Bare(subject, [headline]),
            shows_reply_address=account.shows_reply_address,
        )


def _just_ended(account: Account, now: int) -> Account.Vacation | None:
    """The latest vacation, if it ran to its end lately and no other has followed."""
    last = next((each for each in reversed(account.vacations) if each.end <= now), None)
    is_news = last and last.announced and now < last.end + PATIENCE
    return last if is_news and not current_vacation(account, now) else None
